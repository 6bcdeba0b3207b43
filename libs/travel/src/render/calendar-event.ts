import type { Coordinates } from "@tripmate/contracts";
import type { Line } from "./document.ts";
import { oneLine } from "./text.ts";

/**
 * Which event it is, and what it covers. An all-day event has dates, and its `end` is the day after
 * the last. A timed event has instants in UTC.
 */
export interface CalendarSpan {
  uid: string;
  start: string;
  end: string;
}

export interface CalendarEvent extends CalendarSpan {
  summary: string;
  description: string;
  location: string;
  at?: Coordinates | undefined;
  url?: string | null;
}

export function plainLine({ lead, text, marks = [], detail }: Line): string {
  const qualified = marks.length > 0 ? `${text} (${marks.join(", ")})` : text;
  return oneLine(`${lead ? `${lead}: ` : ""}${qualified}${detail ? ` — ${detail}` : ""}`);
}
