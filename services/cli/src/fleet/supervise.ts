import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, type Env } from "@tripmate/platform";
import { startChild, type Child, type LogLine } from "@tripmate/platform/child";
import { EXIT, UsageError } from "../exit.ts";

export interface ProcessSpec {
  readonly name: string;
  readonly args: readonly string[];
  readonly env: Env;
}

export interface Processes {
  /** Resolves once all are ready. From then on, one that ends is started again. */
  start(specs: readonly ProcessSpec[]): Promise<void>;
  /** Stops the stages in reverse, so that a draining worker still has its MCP servers. */
  stop(): Promise<void>;
}

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;

export function superviseProcesses(show: (line: LogLine) => void): Processes {
  const stages: Set<Child>[] = [];
  const stopping = new AbortController();

  function launch({ name, args, env }: ProcessSpec, stage: Set<Child>): Child {
    stopping.signal.throwIfAborted();
    let isReady = false;
    const child = startChild(args, {
      env,
      onLog(line) {
        isReady ||= line.msg === "ready";
        // A start's last words are reported once, by whoever waits for it.
        if (isReady || line.level !== "error") show({ service: name, ...line });
      },
    });
    stage.add(child);
    void child.exited.then(() => stage.delete(child));
    return child;
  }

  async function keepAlive(spec: ProcessSpec, stage: Set<Child>, first: Child): Promise<never> {
    let child = first;
    let delayMs = FIRST_DELAY_MS;
    for (;;) {
      const startedAt = Date.now();
      const cause = await child.ready.then(() => "", messageOf);
      const { code, signal } = await child.exited;
      stopping.signal.throwIfAborted();

      const msg = `ended (${signal ?? `exit code ${String(code)}`}); starting it again. ${cause}`;
      show({ level: "error", service: spec.name, msg: msg.trim() });
      if (Date.now() - startedAt > LONGEST_DELAY_MS) delayMs = FIRST_DELAY_MS;
      await sleep(delayMs);
      delayMs = Math.min(delayMs * 2, LONGEST_DELAY_MS);
      child = launch(spec, stage);
    }
  }

  async function startOne(spec: ProcessSpec, stage: Set<Child>): Promise<void> {
    const child = launch(spec, stage);
    try {
      await child.ready;
    } catch (error) {
      const message = `${spec.name} did not start: ${messageOf(error).replace(/^tripmate: /, "")}`;
      const { code } = await child.exited;
      throw code === EXIT.usage ? new UsageError(message) : new Error(message);
    }
    keepAlive(spec, stage, child).catch((error: unknown) => {
      if (!stopping.signal.aborted) throw error;
    });
  }

  return {
    async start(specs) {
      const stage = new Set<Child>();
      stages.push(stage);
      await Promise.all(specs.map((spec) => startOne(spec, stage)));
    },
    async stop() {
      stopping.abort();
      for (const stage of stages.toReversed()) {
        for (const child of stage) child.signal("SIGTERM");
        await Promise.all([...stage].map((child) => child.exited));
      }
    },
  };
}
