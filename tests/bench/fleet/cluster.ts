import { setTimeout as sleep } from "node:timers/promises";
import { readMastersInfo, type Store } from "@tripmate/platform";
import { startModel } from "@tripmate/testing/model";
import { startTestCluster } from "@tripmate/testing/redis-cluster";
import { tripModel } from "@tripmate/testing/trip-model";
import type { Fleet } from "../../harness/index.ts";
import { inParallel, round, type BenchOptions } from "../measure.ts";
import { approve, draft, withFleet } from "./trips.ts";

const IN_FLIGHT = 16;
const WARM_UP = 10;
const IDLE_SECONDS = 8;

const sumOf = (values: number[]) => values.reduce((sum, value) => sum + value, 0);

/** Each counter has a value for each master. Commands include those that scripts call. */
async function readCounters(store: Store) {
  const masters = await readMastersInfo(store);
  masters.sort((a, b) => Number(a.get("tcp_port")) - Number(b.get("tcp_port")));
  const total = (...fields: string[]) =>
    masters.map((info) => sumOf(fields.map((field) => Number(info.get(field)))));
  return {
    commands: total("total_commands_processed"),
    bytes: total("total_net_input_bytes", "total_net_output_bytes"),
    cpuSeconds: total("used_cpu_sys", "used_cpu_user"),
  };
}

/** What the keys of each master take. Its `used_memory` also swings with its connections' buffers. */
function readStoredBytes(store: Store): Promise<number[]> {
  const masters = store
    .servers("master")
    .toSorted((a, b) => (a.options.port ?? 0) - (b.options.port ?? 0));
  return Promise.all(
    masters.map(async (master) => {
      const keys = await master.keys("*");
      const sizes = await Promise.all(keys.map((key) => master.memory("USAGE", key, "SAMPLES", 0)));
      return sumOf(sizes.map(Number));
    }),
  );
}

const growth = (before: number[], after: number[]) =>
  after.map((value, at) => value - (before[at] ?? 0));

async function measure({ client, store }: Fleet, runs: number) {
  const planAndApprove = async () => approve(client, await draft(client));
  const quiet = await readCounters(store);
  await sleep(IDLE_SECONDS * 1000);
  const idleCommands = growth(quiet.commands, (await readCounters(store)).commands);

  await inParallel(WARM_UP, IN_FLIGHT, planAndApprove);
  const storedBefore = await readStoredBytes(store);
  const before = await readCounters(store);
  const startedAt = performance.now();
  await inParallel(runs, IN_FLIGHT, planAndApprove);
  const seconds = (performance.now() - startedAt) / 1000;
  const after = await readCounters(store);
  const stored = growth(storedBefore, await readStoredBytes(store));

  const describe = (byMaster: number[], unit = 1) => ({
    per_run: round(sumOf(byMaster) / runs / unit),
    busiest_share: round(Math.max(...byMaster) / sumOf(byMaster)),
  });
  return {
    runs_per_s: round(runs / seconds),
    idle_commands_per_s: round(sumOf(idleCommands) / IDLE_SECONDS),
    commands: describe(growth(before.commands, after.commands)),
    network_kb: describe(growth(before.bytes, after.bytes), 1000),
    stored_kb: describe(stored, 1000),
    redis_cpu_ms: describe(growth(before.cpuSeconds, after.cpuSeconds), 0.001),
  };
}

/** One tenant's trips, planned and approved on one Redis and then on three masters. */
export async function cluster({ runs = 300 }: BenchOptions) {
  const model = await startModel({ handler: tripModel, record: false });
  const options = { layout: "one-process", mcp: "http", env: model.env } as const;
  try {
    const single = await withFleet(options, (fleet) => measure(fleet, runs));
    const redis = await startTestCluster({ masters: 3 });
    const three_masters = await withFleet({ ...options, redis }, (fleet) => measure(fleet, runs));
    return { single, three_masters };
  } finally {
    await model.close();
  }
}
