import type { Brief, Leg } from "@tripmate/contracts";
import { doorToDoorHours } from "./legs.ts";
import { lastOf } from "./requirements.ts";

/** The rest of a longer journey with a booked time falls on the day before or after the trip. */
const MOST_TIMED_HOURS = 6.5;

/** What a leg takes of its own day. */
export function hoursOnTheDay(leg: Leg, { origin, requirements }: Brief): number {
  const timed =
    (leg.from === origin?.name && lastOf(requirements, "arrival")) ||
    (leg.to === origin?.name && lastOf(requirements, "departure"));
  return Math.min(doorToDoorHours(leg), timed ? MOST_TIMED_HOURS : Infinity);
}
