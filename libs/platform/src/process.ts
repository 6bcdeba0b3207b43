import { setFlagsFromString } from "node:v8";
import { z } from "zod";
import { keepHeapSmall } from "./heap.ts";
import type { Host, Service, Store } from "./host.ts";
import { createLifecycle } from "./lifecycle.ts";
import type { Logger } from "./log.ts";
import { readSettings, setting, type Env } from "./settings.ts";
import { openStore, whenWhole } from "./store.ts";
import { startTelemetry } from "./telemetry.ts";

export const ProcessSettings = z.object({
  TRIPMATE_HOST: z.string().default("127.0.0.1"),
  TRIPMATE_OPS_PORT: setting.port.optional(),
  TRIPMATE_DRAIN_SECONDS: setting.wholeNumber(1, 86_400).default(25),
});

/** Nothing of value is in hand yet when a start fails. */
const ABANDON_MS = 1_000;

export interface ProcessOptions extends Pick<Host, "mcpServerScript" | "mcpServerFlags"> {
  readonly env: Env;
  readonly log: Logger;
}

export interface RunningProcess {
  readonly store: Store;
  /** The base URL of each service that listens, by its name. */
  readonly urls: Readonly<Record<string, string>>;
  readonly opsPort: number | undefined;
  /** Drains and closes within `limitMs`, by default TRIPMATE_DRAIN_SECONDS. Never rejects. */
  stop(limitMs?: number): Promise<void>;
}

function createHost(parts: Omit<Host, "shared">): Host {
  const resources = new Map<unknown, unknown>();
  const host: Host = {
    ...parts,
    shared<Resource>(create: (host: Host) => Resource): Resource {
      if (!resources.has(create)) resources.set(create, create(host));
      return resources.get(create) as Resource;
    },
  };
  return host;
}

/** Runs the services, keyed by name, over one store. If one cannot start, none takes any work. */
export async function startProcess(
  services: Readonly<Record<string, Service>>,
  options: ProcessOptions,
): Promise<RunningProcess> {
  const { env, log } = options;
  const settings = readSettings(ProcessSettings, env);
  const lifecycle = createLifecycle(log);
  const { onDrain, onClose } = lifecycle;
  let phase: "starting" | "ready" | "draining" = "starting";

  async function startOps(store: Store): Promise<number | undefined> {
    if (settings.TRIPMATE_OPS_PORT === undefined) return undefined;
    const { serveOps } = await import("./ops.ts");
    const ops = await serveOps({
      host: settings.TRIPMATE_HOST,
      port: settings.TRIPMATE_OPS_PORT,
      async whyNotReady() {
        if (phase !== "ready") return phase;
        return store.redis.ping().then(
          () => undefined,
          () => "Redis is unreachable",
        );
      },
    });
    onClose(ops.close);
    return ops.port;
  }

  try {
    const [first, ...others] = Object.keys(services);
    onClose(await startTelemetry(others.length ? "tripmate" : `tripmate-${first ?? ""}`, env));
    const store = await openStore(env, log);
    onClose(() => store.close());
    const opsPort = await startOps(store);
    await whenWhole(store, env);

    let letWorkIn: () => void = () => undefined;
    const started = new Promise<void>((resolve) => (letWorkIn = resolve));
    const host = createHost({ ...options, store, started, onDrain, onClose });
    const urls: Record<string, string> = {};
    for (const [name, service] of Object.entries(services)) {
      const { url } = await service(host);
      if (url) urls[name] = url;
    }

    // Polishing the bytecode of long regular expressions, which V8 replaces by machine code at their
    // second use, would be much of the time of a process's first request.
    setFlagsFromString("--no-regexp-peephole-optimization");
    onClose(keepHeapSmall());
    phase = "ready";
    letWorkIn();
    const stop = (limitMs = settings.TRIPMATE_DRAIN_SECONDS * 1_000) => {
      phase = "draining";
      return lifecycle.stop(limitMs);
    };
    return { store, urls, opsPort, stop };
  } catch (error) {
    await lifecycle.stop(ABANDON_MS);
    throw error;
  }
}
