import { startModel } from "@tripmate/testing/model";
import { startTavily } from "@tripmate/testing/tavily";
import { tripModel } from "@tripmate/testing/trip-model";
import { inParallel, median, percentile, round } from "../measure.ts";
import { approve, draft, withFleet } from "./trips.ts";

const MODEL_MS = 200;
const WARM_UP_RUNS = 100;

/** Time from submitting to holding the draft, less the model's time, one run at a time. */
export async function latency({ runs = 40 }: { runs?: number | undefined }) {
  const model = await startModel({ handler: tripModel, delayMs: MODEL_MS, record: false });
  const tavily = await startTavily();
  return withFleet({ env: { ...model.env, ...tavily.env } }, async ({ client }) => {
    await inParallel(WARM_UP_RUNS, 8, () => draft(client));
    const samples = await inParallel(runs, 1, async () => {
      const startedAt = performance.now();
      const parked = await draft(client);
      const calls = parked.usage.model_calls;
      const overheadMs = performance.now() - startedAt - calls * MODEL_MS;
      const { usage } = await approve(client, parked);
      return { overheadMs, calls, usage, agents: parked.selected_agents.length };
    });
    const overheads = samples.map(({ overheadMs }) => overheadMs);
    return {
      agents: Math.min(...samples.map(({ agents }) => agents)),
      overhead_ms_median: round(median(overheads)),
      overhead_ms_p95: round(percentile(overheads, 0.95)),
      model_calls_to_draft: Math.max(...samples.map(({ calls }) => calls)),
      model_calls_after_approve: Math.max(
        ...samples.map(({ usage, calls }) => usage.model_calls - calls),
      ),
      input_tokens: median(samples.map(({ usage }) => usage.input_tokens)),
      output_tokens: median(samples.map(({ usage }) => usage.output_tokens)),
    };
  }).finally(() => Promise.all([model.close(), tavily.close()]));
}
