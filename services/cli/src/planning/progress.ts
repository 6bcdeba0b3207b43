import type { TripMateClient } from "@tripmate/client";
import type { AgentLabel, ApiEvent, Run } from "@tripmate/contracts";
import { oneLine } from "@tripmate/travel/render/text";
import { z } from "zod";
import { printable, say } from "../terminal/text.ts";
import { findUnserved, outsideAgentsOf, whySkipped } from "./outside-steps.ts";

const EventData = z.object({
  step: z.string().optional(),
  attempt: z.int().default(1),
  code: z.string().default("error"),
  will_retry: z.boolean().default(false),
});

const PAUSE_STEPS = ["human_input", "human_approval"];
const PAUSE_EVENTS = ["run.awaiting_input", "approval.requested"];

const NAME_WIDTH = 17;
const ERASE_LINE = "\r\u001b[K";

/** A line per step. A terminal also shows the step in hand, until its outcome replaces it. */
function createStepDisplay(client: TripMateClient, id: string): (event: ApiEvent) => Promise<void> {
  const live = process.stderr.isTTY;
  let startedAt = 0;
  let outside: AgentLabel[] = [];

  async function noteSelection() {
    const run = await client.getRun(id);
    outside = outsideAgentsOf(run);
    if (run.status !== "running") return;
    for (const { name } of await findUnserved(client, outside)) {
      say(`  ! ${name} has no worker. Start one, or run \`tripmate agents remove ${name}\`.`);
    }
  }

  return async ({ type, timestamp, data }) => {
    const { step, attempt, code, will_retry } = EventData.parse(data);
    if (!step || PAUSE_STEPS.includes(step)) return;
    const title = outside.find((agent) => agent.name === step)?.title;
    const name = `${oneLine(printable(title ?? step.replace(/\W|_/g, " ")))} `.padEnd(NAME_WIDTH);
    if (live) process.stderr.write(ERASE_LINE);

    if (type === "step.started") {
      startedAt = Date.parse(timestamp);
      if (live) process.stderr.write(`  … ${name}${attempt > 1 ? `attempt ${attempt}` : ""}`);
    } else if (type === "step.completed") {
      say(`  ✓ ${name}${((Date.parse(timestamp) - startedAt) / 1000).toFixed(1)} s`);
      if (step === "supervisor_agent") await noteSelection();
    } else if (type === "step.failed" && title && !will_retry) {
      say(`  ✗ ${name}The plan goes on without it. ${oneLine(await whySkipped(client, id, step))}`);
    } else if (type === "step.failed") {
      say(`  ✗ ${name}${code}`);
    }
  };
}

/** How many questions and approvals the run has had, the open one included. */
export function countPauses({ steps, approval }: Run): number {
  return steps.filter(({ name }) => name === "human_input").length + (approval?.revision ?? 0);
}

/** Returns a function that shows a run's progress past that many pauses, to the next or the end. */
export function followRun(client: TripMateClient, id: string, signal: AbortSignal) {
  const show = createStepDisplay(client, id);
  let after: string | undefined;
  let pausesSeen = 0;

  return async (pauses: number): Promise<Run> => {
    for await (const event of client.stream(id, { after, signal })) {
      after = event.id;
      await show(event);
      if (PAUSE_EVENTS.includes(event.type)) pausesSeen += 1;
      if (pausesSeen > pauses) break;
    }
    return client.wait(id, { signal });
  };
}
