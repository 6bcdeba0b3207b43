// One day at a stop: its events first, then its meals, then as many of its sights as there is time for.
import type { Meal, Span, Venue } from "@tripmate/contracts";
import { HOUR } from "@tripmate/travel/clock";
import { sittingOf, type FixedEvent } from "@tripmate/travel/events";
import { MEAL_TIMES } from "@tripmate/travel/meals";
import { DAY_TRIP_HOURS } from "@tripmate/travel/sights";
import { between } from "@tripmate/travel/spans";
import { sum } from "@tripmate/travel/sum";
import { UNKNOWN_TRANSFER_MINUTES } from "@tripmate/travel/transfers";
import { tidied, withItem, type Item, type Placed, type Setting } from "./arrange.ts";
import { hoursOf, outingSpan, takesLunchAlong, visitingHours, type Hours } from "./sight-hours.ts";

export interface Sitting {
  meal: Meal;
  starts: Span[];
  restaurant?: Venue;
}

type Located = Hours & { at: Item["at"] | null };

export type Entry<Sight, Eaten> = Item &
  ({ event: FixedEvent } | { sitting: Eaten } | { visit: Sight });

export interface DaySetting extends Setting {
  day: number;
  daylight: Span;
  events: readonly FixedEvent[];
  /** On business, sights are for after work. */
  business: boolean;
}

const MEAL_WEIGHT = 0.6;
const SHORTEST_EVENT_MINUTES = 10;
const SHORTEST_OUTING_MINUTES = 4 * HOUR;
const NOON = 12 * HOUR;
const AFTER_WORK = 17.5 * HOUR;

export const isDayTrip = (visit: Pick<Hours, "hours">): boolean => hoursOf(visit) >= DAY_TRIP_HOURS;

/** An event ends in time for the next one, or for the journey on. */
function eventEntries({ events, window }: DaySetting) {
  const sittings = events.map((event) => ({ event, ...sittingOf(event) }));
  return sittings.map(({ event, starts, minutes }) => {
    const later = sittings.filter((other) => other.event.time && other.starts[0] > starts[0]);
    const next = Math.min(window[1], ...later.map((other) => other.starts[0]));
    const room = event.time ? next - starts[0] - UNKNOWN_TRANSFER_MINUTES : minutes;
    const length = Math.max(SHORTEST_EVENT_MINUTES, Math.min(minutes, room));
    return { event, starts: [starts], minutes: length, best: starts[0], weight: 1 };
  });
}

function mealEntry<Eaten extends Sitting>(sitting: Eaten) {
  const { minutes, usual } = MEAL_TIMES[sitting.meal];
  const { starts, restaurant } = sitting;
  return {
    sitting,
    starts,
    minutes,
    best: usual,
    weight: MEAL_WEIGHT,
    at: restaurant?.at,
    isMeal: true,
  };
}

function sightEntry<Sight extends Located>(visit: Sight, setting: DaySetting) {
  const { day, business, events } = setting;
  if (isDayTrip(visit)) {
    const [start, end] = outingSpan(visit, day);
    const starts = end - start >= SHORTEST_OUTING_MINUTES ? between(start, start) : [];
    return { visit, starts, minutes: end - start, best: start, weight: 0 };
  }
  const hours = visitingHours(visit, setting, visit.part ?? (business ? "evening" : undefined));
  // Nothing is squeezed in before work, or before an event in the morning.
  const early = events.map((event) => sittingOf(event).starts[0]).filter((start) => start < NOON);
  const from = visit.part ? 0 : Math.max(business ? AFTER_WORK : 0, ...early);
  const starts = hours.starts.flatMap(([first, last]) => between(Math.max(first, from), last));
  return { visit, ...hours, starts, at: visit.at ?? undefined };
}

const leewayOf = ({ starts }: Item) => sum(starts.map(([first, last]) => last - first));

/** Events and meals. `missed` are the events that cannot be kept, which are shown all the same. */
export function fixedPart<Eaten extends Sitting>(setting: DaySetting, sittings: readonly Eaten[]) {
  let placed: readonly Placed<Entry<never, Eaten>>[] = [];
  const missed: Placed<Entry<never, Eaten>>[] = [];
  const timedFirst = eventEntries(setting).sort((a, b) => leewayOf(a) - leewayOf(b));
  for (const item of [...timedFirst, ...sittings.map(mealEntry)]) {
    const grown = withItem<Entry<never, Eaten>>(placed, item, setting);
    if (grown) placed = grown;
    else if ("event" in item) missed.push({ item, start: item.best, transfer: 0 });
  }
  return { placed, missed };
}

/**
 * Null if the sights do not all fit. They go in by their hours and not by their order, so that a
 * day comes out the same when an amendment reads it back. An outing takes its lunch with it.
 */
export function withSights<Sight extends Located, Eaten extends Sitting>(
  fixed: readonly Placed<Entry<never, Eaten>>[],
  visits: readonly Sight[],
  setting: DaySetting,
) {
  const isLunch = ({ item }: (typeof fixed)[number]) =>
    "sitting" in item && item.sitting.meal === "lunch";
  const entries = visits
    .map((visit) => sightEntry(visit, setting))
    .sort((a, b) => leewayOf(a) - leewayOf(b) || (a.visit.name < b.visit.name ? -1 : 1));
  let placed: readonly Placed<Entry<Sight, Eaten>>[] | null = visits.some(
    (visit) => isDayTrip(visit) && takesLunchAlong(visit, setting.day),
  )
    ? fixed.filter((one) => !isLunch(one))
    : fixed;
  for (const entry of entries) placed &&= withItem<Entry<Sight, Eaten>>(placed, entry, setting);
  return placed;
}

/** The whole day in order. `visits` come most wanted first, and the last give way if time is short. */
export function timetable<Sight extends Located, Eaten extends Sitting>(
  setting: DaySetting,
  sittings: readonly Eaten[],
  visits: readonly Sight[],
): Placed<Entry<Sight, Eaten>>[] {
  const { placed: fixed, missed } = fixedPart(setting, sittings);
  let placed = withSights(fixed, visits, setting);
  if (!placed) {
    const kept: Sight[] = [];
    for (const visit of visits) {
      if (withSights(fixed, [...kept, visit], setting)) kept.push(visit);
    }
    placed = withSights(fixed, kept, setting) ?? fixed;
  }
  return [...tidied(placed, setting), ...missed].sort((a, b) => a.start - b.start);
}
