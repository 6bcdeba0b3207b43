import type { Env } from "@tripmate/platform";
import { startFleet } from "../harness/index.ts";
import type { TripRow } from "./rows.ts";
import { markTrip, type Mark } from "./scores.ts";

const RUNS_AT_ONCE = 4;
const MODEL_SETTING = /^(TRIPMATE_MODEL|OPENAI_API_KEY$|TRIPMATE_OFFLINE$)/;

/** Only the model's settings reach the fleet. It stays offline unless OpenAI must be reached. */
function fleetSettings(env: Env): Env {
  const settings = Object.entries(env).filter(([name, value]) => value && MODEL_SETTING.test(name));
  const usesOpenAi = settings.some(([, value = ""]) => /^\s*openai\s*:/i.test(value));
  return { TRIPMATE_OFFLINE: usesOpenAi ? "0" : "1", ...Object.fromEntries(settings) };
}

/** Takes each request through a private fleet, as far as its draft. */
export async function scoreTrips(rows: TripRow[], env: Env): Promise<Mark[]> {
  if (rows.length === 0) return [];
  const fleet = await startFleet({ env: fleetSettings(env) });
  const marks: Mark[] = [];
  const waiting = rows.values();

  async function takeRows(): Promise<void> {
    for (const row of waiting) {
      const { id } = await fleet.client.submit({ query: row.query });
      marks.push(...markTrip(row, await fleet.client.wait(id)));
    }
  }

  try {
    await Promise.all(Array.from({ length: RUNS_AT_ONCE }, takeRows));
    return marks;
  } finally {
    await fleet.close();
  }
}
