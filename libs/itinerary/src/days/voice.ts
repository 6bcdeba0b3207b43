import type { Activity, Span } from "@tripmate/contracts";
import { dayAt, midnightOf, timeAt } from "@tripmate/travel/clock";
import type { Wording } from "@tripmate/travel/render/labels";

/** How a day is put into words. The guide's notes and our own are English, so others omit them. */
export interface Voice extends Wording {
  english: boolean;
}

/** An activity that no finding backs, over some minutes of a day. */
export function plain(
  kind: Activity["kind"],
  name: string,
  day: number,
  [from, until]: Span,
): Activity {
  const endDay = dayAt(midnightOf(day) + until);
  return {
    name,
    kind,
    note: null,
    url: null,
    source: null,
    start: timeAt(from),
    end: timeAt(until),
    ...(endDay !== day && { end_day: endDay }),
  };
}
