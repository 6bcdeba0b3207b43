import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { NODE_BUNDLE } from "../../../scripts/bundle-options.mjs";
import { cpuMsOf, median, round } from "../measure.ts";
import type { Phase } from "./driver.ts";
import { startPostgres, startRedis, type BenchStore } from "./stores.ts";

const WARM_UP_RUNS = 1000;
const PARKED_RUNS = 1000;
const ROUNDS = 3;

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const DRIVER = here("../../../.cache/bench/driver.js");
const peer = (name: string) => new URL(`../peers/${name}.mjs`, import.meta.url).href;

/** Bundled as the product is, so that no TypeScript loader is in what gets measured. */
async function prepare(): Promise<void> {
  const outdir = here("../../../.cache/bench");
  await build({ ...NODE_BUNDLE, entryPoints: [here("driver.ts")], outdir });
  if (existsSync(here("../peers/node_modules"))) return;
  execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit"], {
    cwd: here("../peers"),
    stdio: ["ignore", 2, 2],
  });
}

async function measure(system: string, store: BenchStore, runs: number) {
  const driver = fork(DRIVER, [system, store.url], {
    execArgv: [],
    stdio: ["ignore", 2, 2, "ipc"],
  });
  const exited = once(driver, "exit");
  const reply = () =>
    Promise.race([
      once(driver, "message"),
      exited.then(() => Promise.reject(new Error(`${system} exited`))),
    ]);
  const cpuMs = () => cpuMsOf(driver.pid ?? 0) + cpuMsOf(store.pid);

  async function phase(request: Phase) {
    const [startedAt, cpuBefore] = [performance.now(), cpuMs()];
    driver.send(request);
    await reply();
    const seconds = (performance.now() - startedAt) / 1000;
    return { perSecond: request.runs / seconds, cpuMs: (cpuMs() - cpuBefore) / request.runs };
  }

  try {
    await reply();
    await phase({ runs: WARM_UP_RUNS, finish: true });
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await phase({ runs, finish: true }));
    const bytesBefore = await store.usedBytes();
    await phase({ runs: PARKED_RUNS, finish: false });
    return {
      runs_per_s: round(median(rounds.map(({ perSecond }) => perSecond))),
      cpu_ms_per_run: round(median(rounds.map((each) => each.cpuMs))),
      kb_per_parked_run: round(((await store.usedBytes()) - bytesBefore) / PARKED_RUNS / 1000),
    };
  } finally {
    driver.kill("SIGKILL");
    await exited;
    await store.close();
  }
}

/** The same work on each system, one after another. Redis syncs each second unless under `always`. */
export async function orchestration({ runs = 1000 }: { runs?: number | undefined }) {
  await prepare();
  const onRedis = async (system: string) => ({
    ...(await measure(system, await startRedis("everysec"), runs)),
    always: await measure(system, await startRedis("always"), runs),
  });
  return {
    tripmate: await onRedis("tripmate"),
    floor: await onRedis("floor"),
    dbos: await measure(peer("dbos"), await startPostgres(), runs),
    langgraph: await measure(peer("langgraph"), await startPostgres(), runs),
  };
}
