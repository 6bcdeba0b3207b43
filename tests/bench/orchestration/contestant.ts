import { fork } from "node:child_process";
import { once } from "node:events";
import { cpuMsOf } from "../measure.ts";
import type { Phase } from "./driver.ts";
import type { BenchStore } from "./stores.ts";

interface Entry {
  system: string;
  store: BenchStore;
  /** How long each step waits, as for a model or a tool. */
  stepMs: number;
}

/** One system in a driver process of its own. It takes the store over, and closes it. */
export async function startContestant(driverScript: string, { system, store, stepMs }: Entry) {
  const driver = fork(driverScript, [system, store.url, String(stepMs)], {
    // Or V8 would shrink each system's heap while it waits for its turn, and undo its warm-up.
    execArgv: ["--no-memory-reducer", "--no-deprecation"],
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const exited = once(driver, "exit");
  const cpuMs = () => cpuMsOf(driver.pid ?? 0) + cpuMsOf(store.pid);

  async function reply(): Promise<void> {
    const answered = once(driver, "message").then(() => true);
    if (await Promise.race([answered, exited.then(() => false)])) return;
    throw new Error(`${system} exited`);
  }

  async function perform(phase: Phase): Promise<void> {
    driver.send(phase);
    await reply();
  }

  async function close(): Promise<void> {
    driver.kill("SIGKILL");
    await exited;
    await store.close();
  }

  await reply().catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    close,
    warmUp: (runs: number) => perform({ runs, finish: true }),

    async time(runs: number) {
      const [startedAt, cpuBefore] = [performance.now(), cpuMs()];
      await perform({ runs, finish: true });
      const seconds = (performance.now() - startedAt) / 1000;
      return { perSecond: runs / seconds, cpuMs: (cpuMs() - cpuBefore) / runs };
    },

    async bytesPerParkedRun(runs: number): Promise<number> {
      const before = await store.usedBytes();
      await perform({ runs, finish: false });
      return ((await store.usedBytes()) - before) / runs;
    },
  };
}
export type Contestant = Awaited<ReturnType<typeof startContestant>>;
