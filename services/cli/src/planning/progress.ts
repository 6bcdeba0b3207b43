import type { TripMateClient } from "@tripmate/client";
import type { ApiEvent, Run } from "@tripmate/contracts";
import { z } from "zod";
import { say } from "../terminal/text.ts";

const EventData = z.object({
  step: z.string().optional(),
  attempt: z.int().default(1),
  code: z.string().default("error"),
});

const PAUSE_STEPS = ["human_input", "human_approval"];
const PAUSE_EVENTS = ["run.awaiting_input", "run.awaiting_approval"];

const NAME_WIDTH = 17;
const ERASE_LINE = "\r\u001b[K";

/** A line per step. A terminal also shows the step in hand, until its outcome replaces it. */
function createStepDisplay(): (event: ApiEvent) => void {
  const live = process.stderr.isTTY;
  let startedAt = 0;

  return ({ type, timestamp, data }) => {
    const { step, attempt, code } = EventData.parse(data);
    if (!step || PAUSE_STEPS.includes(step)) return;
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

/** A step for each time that the run has parked. */
export const pausesOf = ({ steps }: Run) => steps.filter(({ name }) => PAUSE_STEPS.includes(name));

/** Returns a function that shows a run's progress past that many pauses, to the next or the end. */
export function followRun(client: TripMateClient, id: string, signal: AbortSignal) {
  const show = createStepDisplay();
  let after: string | undefined;
  let pausesSeen = 0;

  return async (pauses: number): Promise<Run> => {
    for await (const event of client.stream(id, { after, signal })) {
      after = event.id;
      show(event);
      if (PAUSE_EVENTS.includes(event.type)) pausesSeen += 1;
      if (pausesSeen > pauses) break;
    }
    return client.wait(id, { signal });
  };
}
