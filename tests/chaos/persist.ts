import { setTimeout as sleep } from "node:timers/promises";
import { TripMateError } from "@tripmate/client";
import type { Tally } from "./tally.ts";

const UNAVAILABLE = new Set([502, 503, 504]);
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 3000;

/** Repeats a request for as long as the fleet is unavailable. Any other refusal is thrown. */
export async function persist<Reply>(
  { tally, signal }: { tally: Tally; signal: AbortSignal },
  send: () => Promise<Reply>,
): Promise<Reply> {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    try {
      return await send();
    } catch (error) {
      if (error instanceof TripMateError && !UNAVAILABLE.has(error.status)) throw error;
      tally.add(
        `requests repeated after ${error instanceof TripMateError ? error.code : "no reply"}`,
      );
      await sleep(pauseMs, null, { signal });
    }
  }
}

/** For `catch`: gives null for a refusal with one of these statuses. */
export const nullIf =
  (...statuses: number[]) =>
  (error: unknown): null => {
    if (error instanceof TripMateError && statuses.includes(error.status)) return null;
    throw error;
  };
