import { readServerInfo } from "@tripmate/platform/store";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import type { Fleet } from "../../harness/index.ts";
import {
  cpuMsOf,
  inParallel,
  median,
  millisecondsOf,
  peakMbOf,
  residentMbOf,
  round,
  type BenchOptions,
} from "../measure.ts";
import { buildsOf } from "./builds.ts";
import { approve, draft, withFleet } from "./trips.ts";

const PARTS = 5;
const IN_FLIGHT = 32;
const RUNS_PER_SAMPLE = 50;
const PARKED_TRIPS = 20;
const PLACES = ["Lisbon", "Kyoto", "Goa", "Rome and Florence", "Thailand", "New York", "Dubai"];

/** No two are alike, so that a cache keyed by the request would show as growth. */
function queryOf(index: number): string {
  const place = PLACES[index % PLACES.length] ?? "";
  return `${3 + (index % 9)} days in ${place} from London in May, ${2000 + index} EUR`;
}

async function watchProcesses({ processes, store }: Fleet) {
  const redisPid = Number((await readServerInfo(store.redis)).get("process_id"));
  return [
    ...processes.map(({ names, pid }) => ({ name: names.join(), pid: pid ?? 0 })),
    { name: "redis", pid: redisPid },
  ].map((each) => ({
    ...each,
    cpuBefore: cpuMsOf(each.pid),
    mbByPart: Array.from({ length: PARTS }, (): number[] => []),
  }));
}

/** By `MEMORY USAGE` of each trip's own keys, which every version names alike. */
async function kbPerParkedTrip({ client, store: { redis } }: Fleet): Promise<number> {
  const parked = await inParallel(PARKED_TRIPS, 4, () => draft(client));
  const keys = await Promise.all(parked.map(({ id }) => redis.keys(`*:trip:${id}*`)));
  const sizes = await Promise.all(
    keys.flat().map((key) => redis.memory("USAGE", key, "SAMPLES", 0)),
  );
  return round(sizes.reduce<number>((sum, size) => sum + (size ?? 0), 0) / PARKED_TRIPS / 1000);
}

async function soakBuild(program: string, runs: number, modelEnv: Record<string, string>) {
  const env = {
    ...modelEnv,
    TRIPMATE_RETENTION_DAYS: "0.0001",
    TRIPMATE_REQUESTS_PER_MINUTE: "1000000",
  };
  return withFleet({ env, program }, async (fleet) => {
    const processes = await watchProcesses(fleet);
    const totalMs = await millisecondsOf(() =>
      inParallel(runs, IN_FLIGHT, async (index) => {
        await approve(fleet.client, await draft(fleet.client, queryOf(index)));
        if (index % RUNS_PER_SAMPLE !== 0) return;
        const part = Math.floor((index / runs) * PARTS);
        for (const { pid, mbByPart } of processes) mbByPart[part]?.push(residentMbOf(pid));
      }),
    );
    return {
      runs_per_s: round((runs / totalMs) * 1000),
      processes: processes.map(({ name, pid, cpuBefore, mbByPart }) => ({
        name,
        cpu_ms_per_run: round((cpuMsOf(pid) - cpuBefore) / runs),
        peak_mb: round(peakMbOf(pid)),
        mb: mbByPart.map((samples) => round(median(samples))),
      })),
      kb_per_parked_trip: await kbPerParkedTrip(fleet),
    };
  });
}

/** Each process's CPU for a run at full load, its peak memory, and its median in each fifth of the runs. */
export async function soak({ runs = 20_000, against }: BenchOptions) {
  const results: Record<string, object> = {};
  // The stand-in knows only this version's questions, so a comparison is made in rules mode.
  const model = against ? null : await startModel({ handler: tripModel, record: false });
  try {
    for (const { name, program } of buildsOf(against)) {
      results[name] = await soakBuild(program, runs, model?.env ?? {});
    }
    return results;
  } finally {
    await model?.close();
  }
}
