import { fileURLToPath } from "node:url";
import type { ToolName } from "@tripmate/contracts";
import { createLogger, type Env, type Host, type Store } from "@tripmate/platform";
import { useStore } from "@tripmate/testing/redis";
import { sharedMcpUrlsFor } from "@tripmate/testing/shared-mcp";
import { afterAll } from "vitest";
import { openToolbox, type Toolbox } from "./toolbox.ts";
import type { Tools } from "./tools.ts";

export interface TestToolbox extends Toolbox {
  close(): Promise<void>;
}

/** One worker's toolbox, offline, over the servers in dist/. */
function openTestToolbox(store: Store, settings: Env): TestToolbox {
  const env = { TRIPMATE_OFFLINE: "1", TRIPMATE_LOG_LEVEL: "silent", ...settings };
  const closers: (() => Promise<void> | void)[] = [];
  const host: Host = {
    env,
    store,
    log: createLogger(env),
    mcpServerScript: (name) =>
      fileURLToPath(new URL(`../../../dist/js/mcp-${name}.js`, import.meta.url)),
    shared: (create) => create(host),
    started: Promise.resolve(),
    onDrain: () => undefined,
    onClose: (close) => closers.push(close),
  };
  return {
    ...openToolbox(host),
    async close() {
      for (const close of closers.splice(0).reverse()) await close();
    },
  };
}

/** Opens toolboxes that share a Redis, as the workers of a fleet do, and closes them at the end. */
export function useToolboxes(store = useStore()): (env?: Env) => TestToolbox {
  const opened: TestToolbox[] = [];
  afterAll(() => Promise.all(opened.map((toolbox) => toolbox.close())));
  return (env = {}) => {
    const toolbox = openTestToolbox(store(), env);
    opened.push(toolbox);
    return toolbox;
  };
}

/** Real tools for a test file: call this at its top level. `env` is read at the first call. */
export function useTools<Name extends ToolName>(
  names: readonly Name[],
  env: () => Env = () => ({}),
): Tools<Name> {
  const open = useToolboxes();
  let tools: Tools<Name> | undefined;
  return {
    call(name, input) {
      tools ??= open({ ...sharedMcpUrlsFor(env()), ...env() }).bind(names, {
        signal: new AbortController().signal,
      });
      return tools.call(name, input);
    },
  };
}
