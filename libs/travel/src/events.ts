// Where a fixed event falls in a trip, and whether the travellers can be there.
import type { Brief, Leg, RequirementOf } from "@tripmate/contracts";
import { daysBetween, hoursAhead } from "./calendar.ts";
import { hourOf } from "./clock.ts";
import { doorToDoorHours } from "./legs.ts";
import { sameName } from "./names.ts";

export type FixedEvent = RequirementOf<"event">;

const MARGIN_HOURS = 0.5;
/** Nobody is asked to set off before this. */
export const EARLIEST_START_HOUR = 5;

/** An event with no date of its own goes on the first day that has no journey. */
export function dayOfEvent({ date, day, stop }: FixedEvent, brief: Brief): number | null {
  if (day !== null) return day;
  if (date !== null) return brief.start_date ? daysBetween(brief.start_date, date) + 1 : null;
  const at = brief.stops.find(({ place }) => sameName(place.name, stop ?? "")) ?? brief.stops[0];
  return at ? at.first_day + (at.days > 1 ? 1 : 0) : null;
}

/** The local hour at which a leg must start to arrive by `time` on `date`. It may be negative. */
export function setOffHour(leg: Leg, time: string, { origin, stops }: Brief, date: string): number {
  const places = [origin, ...stops.map(({ place }) => place)];
  const zoneOf = (name: string) => places.find((place) => place?.name === name)?.time_zone ?? "UTC";
  const shift = hoursAhead(zoneOf(leg.from), zoneOf(leg.to), date);
  return hourOf(time) - MARGIN_HOURS - doorToDoorHours(leg) - shift;
}

export function eventTitle({ name, time }: FixedEvent): string {
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  return time ? `${title}, ${time}` : title;
}
