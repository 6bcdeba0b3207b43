import type { TripMateClient } from "@tripmate/client";
import { startModel } from "@tripmate/testing/model";
import { startTavily } from "@tripmate/testing/tavily";
import { tripModel } from "@tripmate/testing/trip-model";
import { inParallel, median, percentile, round, type BenchOptions } from "../measure.ts";
import { approve, draft, withFleet } from "./trips.ts";

const MODEL_MS = 200;
const WARM_UP_IN_FLIGHT = 24;
/** The caches are warm after the first run, but V8 takes about a thousand to optimize the code. */
const [FEW, MANY] = [100, 1000];

async function timeOne(client: TripMateClient) {
  const startedAt = performance.now();
  const parked = await draft(client);
  const calls = parked.usage.model_calls;
  const overheadMs = performance.now() - startedAt - calls * MODEL_MS;
  const { usage } = await approve(client, parked);
  return { overheadMs, calls, usage, agents: parked.selected_agents.length };
}

function overheadOf(samples: { overheadMs: number }[]) {
  const overheads = samples.map(({ overheadMs }) => overheadMs);
  return { median: round(median(overheads)), p95: round(percentile(overheads, 0.95)) };
}

/** Time from submitting to holding the draft, less the model's time, one run at a time. */
export async function latency({ runs = 60 }: BenchOptions) {
  const model = await startModel({ handler: tripModel, delayMs: MODEL_MS, record: false });
  const tavily = await startTavily();
  const env = { ...model.env, ...tavily.env, TRIPMATE_REQUESTS_PER_MINUTE: "1000000" };
  return withFleet({ env }, async ({ client }) => {
    async function timeAfter(warmUpRuns: number) {
      await inParallel(warmUpRuns, WARM_UP_IN_FLIGHT, () => draft(client));
      return inParallel(runs, 1, () => timeOne(client));
    }
    const early = await timeAfter(FEW);
    const late = await timeAfter(MANY - FEW);
    const samples = [...early, ...late];
    return {
      agents: Math.min(...samples.map(({ agents }) => agents)),
      overhead_ms_after_runs: { [FEW]: overheadOf(early), [MANY]: overheadOf(late) },
      model_calls_to_draft: Math.max(...samples.map(({ calls }) => calls)),
      model_calls_after_approve: Math.max(
        ...samples.map(({ usage, calls }) => usage.model_calls - calls),
      ),
      input_tokens: median(samples.map(({ usage }) => usage.input_tokens)),
      output_tokens: median(samples.map(({ usage }) => usage.output_tokens)),
    };
  }).finally(() => Promise.all([model.close(), tavily.close()]));
}
