import { setTimeout as sleep } from "node:timers/promises";
import { Pool } from "undici";
import type { Fleet } from "../../harness/index.ts";
import { median, percentile, round, type BenchOptions } from "../measure.ts";
import { WHOLE_TRIP, withFleet } from "./trips.ts";

const PER_SECOND = 200;
const WARM_UP_RUNS = 3000;

/** Sends on a schedule, and times each request from when it was due, so no stall is hidden. */
async function sendSteadily({ url, key }: Fleet, count: number): Promise<number[]> {
  const pool = new Pool(url, { connections: 32 });
  const request = {
    method: "POST",
    path: "/v1/runs",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ query: WHOLE_TRIP }),
  };
  async function send(dueAt: number): Promise<number> {
    const { statusCode, body } = await pool.request(request);
    await body.dump();
    if (statusCode !== 202) throw new Error(`A submission got ${statusCode}`);
    return performance.now() - dueAt;
  }

  const startedAt = performance.now();
  const sent: Promise<number>[] = [];
  while (sent.length < count) {
    const dueAt = startedAt + (sent.length * 1000) / PER_SECOND;
    if (dueAt > performance.now()) await sleep(dueAt - performance.now());
    sent.push(send(dueAt));
  }
  return Promise.all(sent).finally(() => pool.close());
}

/** The supervisor's queue is paused: two cores cannot also plan 200 trips a second. */
export function submit({ runs = 6000 }: BenchOptions) {
  return withFleet({ env: { TRIPMATE_RUNS_IN_FLIGHT: "1000000" } }, async (fleet) => {
    const operator = await fleet.clientFor({ role: "operator" });
    await operator.call("pauseQueue", { params: { name: "supervisor" } });
    await sendSteadily(fleet, WARM_UP_RUNS);
    const times = await sendSteadily(fleet, runs);
    return {
      per_second: PER_SECOND,
      ms_median: round(median(times)),
      ms_p99: round(percentile(times, 0.99)),
    };
  });
}
