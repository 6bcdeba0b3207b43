import { setTimeout as sleep } from "node:timers/promises";
import { startModel, type ModelHandler } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { inParallel, round, type BenchOptions } from "../measure.ts";
import { draft, withFleet } from "./trips.ts";

const HOTEL_MS = 1000;
const COPIES = [1, 2, 4, 8];

const slowHotels: ModelHandler = async (request) => {
  if (request.question === "hotel") await sleep(HOTEL_MS);
  return tripModel(request);
};

/** Drafts a second when the hotel agent, one job at a time per copy, is the bottleneck. */
export async function scaling({ runs: runsPerCopy = 20 }: BenchOptions) {
  const model = await startModel({ handler: slowHotels, record: false });
  const options = {
    env: model.env,
    replicas: { "hotel-agent": Math.max(...COPIES) },
    serviceEnv: { "hotel-agent": { TRIPMATE_CONCURRENCY: "1" } },
  };
  return withFleet(options, async (fleet) => {
    const workers = fleet.processes.filter(({ names }) => names.includes("hotel-agent"));
    await inParallel(5 * workers.length, 2 * workers.length, () => draft(fleet.client));

    const rates = new Map<number, number>();
    for (const copies of COPIES.toReversed()) {
      await Promise.all(workers.slice(copies).map((worker) => worker.stop()));
      const finishes = await inParallel(runsPerCopy * copies, 3 * copies, async () => {
        await draft(fleet.client);
        return performance.now();
      });
      // The first wave only fills the pipeline.
      const [first = 0, ...steady] = finishes.toSorted((a, b) => a - b).slice(copies - 1);
      rates.set(copies, (steady.length / ((steady.at(-1) ?? 0) - first)) * 1000);
    }
    return COPIES.map((copies) => {
      const rate = rates.get(copies) ?? NaN;
      return {
        copies,
        runs_per_s: round(rate),
        of_linear: round(rate / copies / (rates.get(1) ?? NaN)),
      };
    });
  }).finally(() => model.close());
}
