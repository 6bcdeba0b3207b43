import type { TripMateClient } from "@tripmate/client";
import type { Env } from "@tripmate/platform";
import { startFleet } from "../harness/index.ts";
import { markFeedback } from "./mark-feedback.ts";
import { markTrip } from "./mark-trip.ts";
import type { FeedbackRow, TripRow } from "./rows.ts";
import type { Mark } from "./scores.ts";

const RUNS_AT_ONCE = 4;
const MODEL_SETTING = /^(TRIPMATE_MODEL|OPENAI_API_KEY$|TRIPMATE_OFFLINE$)/;

/** Only the model's settings reach the fleet. It stays offline unless OpenAI must be reached. */
function fleetSettings(env: Env): Env {
  const settings = Object.entries(env).filter(([name, value]) => value && MODEL_SETTING.test(name));
  const usesOpenAi = settings.some(([, value = ""]) => /^\s*openai\s*:/i.test(value));
  return { TRIPMATE_OFFLINE: usesOpenAi ? "0" : "1", ...Object.fromEntries(settings) };
}

/** Takes a request as far as its draft and, if the row has feedback, on to the revised draft. */
export async function scoreRow(
  client: TripMateClient,
  row: TripRow | FeedbackRow,
): Promise<Mark[]> {
  const { id } = await client.submit({ query: row.query });
  const first = await client.wait(id);
  if (!("feedback" in row)) return markTrip(row, first);

  if (first.status !== "awaiting_approval" || !first.approval) {
    return markFeedback(row, first, { ...first, plan: null });
  }
  await client.decide(first.approval.id, { action: "revise", feedback: row.feedback });
  return markFeedback(row, first, await client.wait(id));
}

/** Takes each row through a private fleet. */
export async function scoreTrips(rows: (TripRow | FeedbackRow)[], env: Env): Promise<Mark[]> {
  if (rows.length === 0) return [];
  const fleet = await startFleet({ env: fleetSettings(env) });
  const marks: Mark[] = [];
  const waiting = rows.values();

  async function takeRows(): Promise<void> {
    for (const row of waiting) marks.push(...(await scoreRow(fleet.client, row)));
  }

  try {
    await Promise.all(Array.from({ length: RUNS_AT_ONCE }, takeRows));
    return marks;
  } finally {
    await fleet.close();
  }
}
