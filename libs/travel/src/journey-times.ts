// When a leg starts and ends, from door to door.
import type { Brief, Leg, Place, TravelMode } from "@tripmate/contracts";
import { addDays, hoursAhead } from "./calendar.ts";
import { dayAt, HOUR, momentOf, timeAt } from "./clock.ts";

type Route = Pick<Brief, "origin" | "stops">;

const TO_AIRPORT_MINUTES = 45;
const LONG_HAUL_KM = 3000;
/** The minutes at an airport or a station, before leaving and after arriving. */
const TERMINAL = {
  shortHaul: { before: 90, after: 30 },
  longHaul: { before: 120, after: 45 },
  station: { before: 30, after: 20 },
  door: { before: 0, after: 10 },
};
/** Whoever reaches town before this still needs a bed for that night. */
const NIGHT_ENDS = 5 * HOUR;

/** Undefined for a leg "by road or rail". */
export const wayOf = (leg: Pick<Leg, "mode" | "by">): TravelMode | undefined =>
  leg.mode === "flight" ? "flight" : leg.by;

export function placeNamed(name: string, { origin, stops }: Route): Place | undefined {
  return (
    [...stops.map(({ place }) => place), origin].find((place) => place?.name === name) ?? undefined
  );
}

/** How many minutes the clocks at a leg's end are ahead of those at its start. */
export function clockShift(leg: Leg, brief: Brief, today: string): number {
  const zoneOf = (name: string) => placeNamed(name, brief)?.time_zone ?? "UTC";
  const date = addDays(brief.start_date ?? today, leg.day - 1);
  return Math.round(hoursAhead(zoneOf(leg.from), zoneOf(leg.to), date) * HOUR);
}

/** The minutes around a flight, given those of the rides to one airport and from the other. */
export function airportAccess(
  km: number,
  rideThere = TO_AIRPORT_MINUTES,
  rideBack = TO_AIRPORT_MINUTES,
) {
  const { before, after } = km > LONG_HAUL_KM ? TERMINAL.longHaul : TERMINAL.shortHaul;
  return { before: before + rideThere, after: after + rideBack };
}

/** The minutes from the door until the leg departs, and from its arrival to the next door. */
export function accessOf({ access_minutes, mode, by, distance_km }: Leg): {
  before: number;
  after: number;
} {
  if (access_minutes) return access_minutes;
  if (mode === "flight") return airportAccess(distance_km);
  return by === "car" || by === "taxi" ? TERMINAL.door : TERMINAL.station;
}

/** The part of a day that a leg takes. */
export function doorToDoorHours(leg: Leg): number {
  const { before, after } = accessOf(leg);
  return leg.hours + (before + after) / HOUR;
}

/** Moments of the trip: the first two by the clock at the start, the others by that at the end. */
export interface JourneyTimes {
  setsOff: number;
  departs: number;
  arrives: number;
  ready: number;
}

/** Null for a leg that has not been given its times. */
export function timesOf(leg: Leg): JourneyTimes | null {
  if (!leg.departs || !leg.arrives || !leg.access_minutes) return null;
  const { before, after } = leg.access_minutes;
  const departs = momentOf(leg.departs_day ?? leg.day, leg.departs);
  const arrives = momentOf(leg.arrives_day ?? leg.day, leg.arrives);
  return { setsOff: departs - before, departs, arrives, ready: arrives + after };
}

export function withTimes(leg: Leg, { setsOff, departs, arrives, ready }: JourneyTimes): Leg {
  return {
    ...leg,
    departs: timeAt(departs),
    arrives: timeAt(arrives),
    access_minutes: { before: departs - setsOff, after: ready - arrives },
    ...(dayAt(departs) !== leg.day && { departs_day: dayAt(departs) }),
    ...(dayAt(arrives) !== leg.day && { arrives_day: dayAt(arrives) }),
  };
}

/** The nights from a leg's own day on that are over before the travellers are in town. */
export function nightsOnTheWay(leg: Leg, { ready }: JourneyTimes): number {
  return Math.max(0, dayAt(ready - NIGHT_ENDS) - leg.day);
}
