import type { Activity, PlanDay, Sight } from "@tripmate/contracts";
import { weekdayOf } from "./calendar.ts";
import { listed } from "./render/text.ts";
import { sum } from "./sum.ts";

/** The time allowed for a sight whose source gives none. */
export const USUAL_VISIT_HOURS = 1.5;
/** A sight this long is a day trip, and its hours include the way there and back. */
export const DAY_TRIP_HOURS = 6;

/** A day without a date falls on no closing day. */
export function isClosedOn(date: string | null, { closed_on }: Pick<Sight, "closed_on">): boolean {
  return date !== null && closed_on !== undefined && closed_on.includes(weekdayOf(date));
}

const WEEKDAY_NAMES = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

/** "Usually closed on Mondays", or the days on which it is open if those are fewer. */
export function closingDaysOf({ closed_on: closed }: Pick<Sight, "closed_on">): string | null {
  if (!closed) return null;
  const isMostlyClosed = closed.length > WEEKDAY_NAMES.length / 2;
  const days = WEEKDAY_NAMES.filter((_, day) => closed.includes(day) !== isMostlyClosed);
  return `Usually ${isMostlyClosed ? "open only" : "closed"} on ${listed(days.map((day) => `${day}s`))}`;
}

export function sightsOn({ activities }: Pick<PlanDay, "activities">): Activity[] {
  return activities.filter(({ kind }) => kind === "sight");
}

export function sightHours(day: Pick<PlanDay, "activities">): number {
  return sum(sightsOn(day).map(({ hours }) => hours ?? USUAL_VISIT_HOURS));
}
