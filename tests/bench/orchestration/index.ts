import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { NODE_BUNDLE } from "../../../scripts/bundle-options.mjs";
import { median, round, type BenchOptions } from "../measure.ts";
import { startContestant, type Contestant } from "./contestant.ts";
import { startPostgres, startRedis, type BenchStore } from "./stores.ts";

const WARM_UP_RUNS = 1500;
const PARKED_RUNS = 1000;
const ROUNDS = 9;

type Round = Awaited<ReturnType<Contestant["time"]>>;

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

async function summarize(contestant: Contestant, rounds: Round[]) {
  const rates = rounds.map(({ perSecond }) => round(perSecond));
  return {
    runs_per_s: median(rates),
    cpu_ms_per_run: round(median(rounds.map(({ cpuMs }) => cpuMs))),
    kb_per_parked_run: round((await contestant.bytesPerParkedRun(PARKED_RUNS)) / 1000),
    rounds: rates,
  };
}

/** The systems take turns, so that a machine whose speed drifts favours none of them. */
async function compete(contestants: Contestant[], runs: number) {
  for (const contestant of contestants) await contestant.warmUp(WARM_UP_RUNS);
  const entries = contestants.map((contestant) => ({ contestant, rounds: [] as Round[] }));
  for (let turn = 0; turn < ROUNDS; turn += 1) {
    for (const { contestant, rounds } of entries) rounds.push(await contestant.time(runs));
  }
  const results = [];
  for (const { contestant, rounds } of entries) results.push(await summarize(contestant, rounds));
  return results;
}

/** The same work on each system. Redis syncs each second, except in the figures under `always`. */
export async function orchestration({ runs = 600, stepMs = 0 }: BenchOptions) {
  await prepare();
  const contestants: Contestant[] = [];
  const enter = async (system: string, store: BenchStore) =>
    contestants.push(await startContestant(DRIVER, { system, store, stepMs }));
  try {
    await enter(peer("langgraph"), await startPostgres());
    await enter("tripmate", await startRedis("everysec"));
    await enter(peer("dbos"), await startPostgres());
    await enter("tripmate", await startRedis("always"));
    await enter("floor", await startRedis("everysec"));
    await enter("floor", await startRedis("always"));
    const results = await compete(contestants, runs);
    const [langgraph, tripmate, dbos, tripmateAlways, floor, floorAlways] = results;
    return {
      tripmate: { ...tripmate, always: tripmateAlways },
      floor: { ...floor, always: floorAlways },
      dbos,
      langgraph,
    };
  } finally {
    await Promise.all(contestants.map((contestant) => contestant.close()));
  }
}
