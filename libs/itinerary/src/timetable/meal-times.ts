// When a meal can be had, given the day's events and when the travellers come and go.
import type { Brief, Meal, Span } from "@tripmate/contracts";
import { DAY, HOUR, midnightOf, momentOf } from "@tripmate/travel/clock";
import { eventsOn, mealOf, sittingOf } from "@tripmate/travel/events";
import { MEAL_TIMES } from "@tripmate/travel/meals";
import { lastOf } from "@tripmate/travel/requirements";
import { between, common } from "@tripmate/travel/spans";
import { UNKNOWN_TRANSFER_MINUTES as WALK } from "@tripmate/travel/transfers";
import { outingSpan, takesLunchAlong, type Hours } from "./sight-hours.ts";

/** The moments at which a journey leaves one door and reaches the next. */
export interface Door {
  setsOff: number;
  ready: number;
  /** Whether it starts at another stop, where a meal may have been had already. */
  followsAStop: boolean;
}

/** Assumed when no journey there is planned. A trip of one day has the whole of it. */
const UNPLANNED = {
  ready: 13 * HOUR,
  setsOff: 14.5 * HOUR,
  oneDay: [8.5 * HOUR, 21.5 * HOUR],
} as const;
/** Around a booked time, when nothing says how the travellers come. */
const AROUND_BOOKED = { after: 90, before: 150 };

/** When the first stop is reached and the last one left, where no leg says: in time for any event. */
export function doorsWithoutLegs(brief: Brief): Door {
  const { days, requirements } = brief;
  const [arrival, departure] = [lastOf(requirements, "arrival"), lastOf(requirements, "departure")];
  const [from, until] = days === 1 ? UNPLANNED.oneDay : [UNPLANNED.ready, UNPLANNED.setsOff];
  const firstStarts = eventsOn(1, brief).map((event) => sittingOf(event).starts[0] - WALK);
  const lastEnds = eventsOn(days, brief)
    .map(sittingOf)
    .map(({ starts, minutes }) => starts[0] + minutes + WALK);
  return {
    ready: arrival
      ? momentOf(1, arrival.time) + AROUND_BOOKED.after
      : Math.min(from, ...firstStarts),
    setsOff: departure
      ? momentOf(days, departure.time) - AROUND_BOOKED.before
      : midnightOf(days) + Math.max(until, ...lastEnds),
    followsAStop: false,
  };
}

/** The minutes of a day at which a meal can start. None if an event is that meal, or takes its time. */
export function mealStarts(meal: Meal, day: number, brief: Brief, outing?: Hours): Span[] {
  const { earliest, latest, minutes } = MEAL_TIMES[meal];
  const events = eventsOn(day, brief);
  const isAtHome = meal === "breakfast" && day === 1;
  if (isAtHome || events.some((event) => mealOf(event) === meal)) return [];
  const taken = events
    .filter(({ time }) => time)
    .map(sittingOf)
    .map(({ starts: [start], minutes: length }): Span => [start, start + length]);
  if (outing && !(meal === "lunch" && takesLunchAlong(outing, day))) {
    taken.push(outingSpan(outing, day));
  }
  return taken.reduce(
    (starts, [from, until]) =>
      common(starts, [...between(0, from - WALK - minutes), ...between(until + WALK, DAY)]),
    between(earliest, latest),
  );
}

/** Whether those who leave by this door can have the meal first. */
export function staysLongEnough(
  { setsOff }: Door,
  meal: Meal,
  starts: readonly Span[],
  midnight: number,
): boolean {
  const [first] = starts;
  return first !== undefined && midnight + first[0] + MEAL_TIMES[meal].minutes + WALK <= setsOff;
}

/** Whether those who arrive by this door are in time for the meal, and have not had it. */
export function reachesInTime(
  door: Door,
  meal: Meal,
  starts: readonly Span[],
  midnight: number,
): boolean {
  const { earliest, latest } = MEAL_TIMES[meal];
  const hadIt = door.followsAStop && staysLongEnough(door, meal, [[earliest, latest]], midnight);
  const last = starts.at(-1);
  return last !== undefined && !hadIt && door.ready + WALK <= midnight + last[1];
}
