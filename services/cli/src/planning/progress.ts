import type { TripMateClient } from "@tripmate/client";
import type { ApiEvent, Run } from "@tripmate/contracts";
import { z } from "zod";
import { say } from "../terminal/text.ts";

const EventData = z.object({
  step: z.string().optional(),
  attempt: z.int().default(1),
  code: z.string().default("error"),
  revision: z.int().default(0),
});

const NAME_WIDTH = 17;
const ERASE_LINE = "\r\u001b[K";

/** A line per step. A terminal also shows the step in hand, until its outcome replaces it. */
function createStepDisplay(): (event: ApiEvent) => void {
  const live = process.stderr.isTTY;
  let startedAt = 0;

  return ({ type, timestamp, data }) => {
    const { step, attempt, code } = EventData.parse(data);
    if (!step || step === "human_approval") return;
    const name = step.replace(/\W|_/g, " ").padEnd(NAME_WIDTH);
    if (live) process.stderr.write(ERASE_LINE);

    if (type === "step.started") {
      startedAt = Date.parse(timestamp);
      if (live) process.stderr.write(`  … ${name}${attempt > 1 ? `attempt ${attempt}` : ""}`);
    } else if (type === "step.completed") {
      say(`  ✓ ${name}${((Date.parse(timestamp) - startedAt) / 1000).toFixed(1)} s`);
    } else if (type === "step.failed") {
      say(`  ✗ ${name}${code}`);
    }
  };
}

/** Returns a function that shows a run's progress, up to the draft of `revision` or the end. */
export function followRun(client: TripMateClient, id: string, signal: AbortSignal) {
  const show = createStepDisplay();
  let after: string | undefined;

  return async (revision: number): Promise<Run> => {
    for await (const event of client.stream(id, { after, signal })) {
      after = event.id;
      show(event);
      const isDraft = event.type === "approval.requested";
      if (isDraft && EventData.parse(event.data).revision >= revision) break;
    }
    return client.wait(id, { signal });
  };
}
