import type { TripMateClient } from "@tripmate/client";
import { DIALECTS, PROVIDERS } from "@tripmate/models/dialects";
import type { Env } from "@tripmate/platform";
import { startFleet } from "../harness/index.ts";
import { markFeedback } from "./mark-feedback.ts";
import { markTrip } from "./mark-trip.ts";
import type { FeedbackRow, TripRow } from "./rows.ts";
import type { Mark } from "./scores.ts";

const RUNS_AT_ONCE = 4;
const OWN_SETTING = /^(TRIPMATE_MODEL|TRIPMATE_OFFLINE$)/;
const PROVIDER_SETTINGS = Object.values(DIALECTS).flatMap((dialect) =>
  dialect.keyVariables.concat(dialect.urlVariable ?? []),
);
const HOSTED = PROVIDERS.filter((provider) => DIALECTS[provider].keyVariables.length > 0);
const HOSTED_MODEL = new RegExp(`^\\s*(${HOSTED.join("|")})\\s*:`, "i");

/** Only the model's settings reach the fleet. It stays offline unless a provider must be reached. */
function fleetSettings(env: Env): Env {
  const isForModel = (name: string) => OWN_SETTING.test(name) || PROVIDER_SETTINGS.includes(name);
  const settings = Object.entries(env).filter(([name, value]) => value && isForModel(name));
  const isHosted = settings.some(([, value = ""]) => HOSTED_MODEL.test(value));
  return { TRIPMATE_OFFLINE: isHosted ? "0" : "1", ...Object.fromEntries(settings) };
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
