import { sum } from "@tripmate/travel/costs";
import { distanceKm } from "@tripmate/travel/geo";
import { sameName } from "@tripmate/travel/names";
import type { Slot } from "./frame.ts";
import { rankSights, type Taste } from "./taste.ts";
import { sightsAt, type Trip } from "./trip.ts";
import {
  bestTime,
  type FilledDay,
  fits,
  hoursOf,
  isDayTrip,
  isWholeDay,
  load,
  type Visit,
} from "./visit.ts";

const WALK_KM = 1.5;
const SHORTEST_DAY_HOURS = 4;
const MAX_VISITS = 5;
const EVENING_HOURS = 3;
/** A day trip this high in the order is what people come for. */
const HEADLINE_RANKS = 3;
const WHOLE_DAYS_PER_DAY_TRIP = 4;
const OUTDOORS = ["beach", "hiking", "nature", "mountains", "views"];
const MONDAY = 1;

function near(a: Visit, b: Visit): boolean {
  if (a.area !== null && a.area === b.area) return true;
  return a.at !== null && b.at !== null && distanceKm(a.at, b.at) <= WALK_KM;
}

/** False for a sight that is better on another day. Many museums close on Mondays. */
function suits(visit: Visit, { rainy, date, arrives }: Slot): boolean {
  const [kind = ""] = visit.tags;
  if (rainy && OUTDOORS.includes(kind)) return false;
  if (kind === "museums" && date && new Date(date).getUTCDay() === MONDAY) return false;
  return !(arrives && bestTime(visit) === "morning");
}

/** Adds to a day until it reaches `target` hours: neighbours of what it has, else the next best. */
function topUp(day: FilledDay, pool: readonly Visit[], target: number): void {
  const { slot, visits } = day;
  while (visits.length < MAX_VISITS && load(visits) < target) {
    const noEvening = slot.leaves || visits.some((visit) => bestTime(visit) === "evening");
    const possible = pool.filter(
      (visit) =>
        !visits.includes(visit) &&
        fits(slot, [...visits, visit]) &&
        !(noEvening && bestTime(visit) === "evening"),
    );
    const suited = possible.filter((visit) => suits(visit, slot));
    const neighbour = suited.find((visit) => visits.some((other) => near(visit, other)));
    const next = neighbour ?? suited[0] ?? (visits.length === 0 ? possible[0] : undefined);
    if (!next) return;
    visits.push(next);
  }
}

/** Day trips get the last whole days: the famous ones, and others as the town's sights run out. */
function sendOnDayTrips(days: FilledDay[], ranked: readonly Visit[]): void {
  const whole = days.filter(({ slot, visits }) => isWholeDay(slot) && visits.length === 0);
  const townHours = load(ranked.filter((visit) => !isDayTrip(visit)));
  const spareHours = sum(days.map(({ slot, visits }) => slot.room - load(visits))) - townHours;
  const count = Math.max(
    ranked.slice(0, HEADLINE_RANKS).filter(isDayTrip).length,
    Math.floor(whole.length / WHOLE_DAYS_PER_DAY_TRIP),
    Math.round(spareHours / (whole[0]?.slot.room ?? Infinity)),
  );
  for (const dayTrip of ranked.filter(isDayTrip).slice(0, count)) whole.pop()?.visits.push(dayTrip);
}

function fillStop(days: FilledDay[], ranked: readonly Visit[]): void {
  sendOnDayTrips(days, ranked);
  const inTown = days.filter(({ visits }) => !visits.some(isDayTrip));
  const unused = (): Visit[] =>
    ranked.filter((visit) => !isDayTrip(visit) && !days.some((day) => day.visits.includes(visit)));
  const room = sum(inTown.map(({ slot, visits }) => slot.room - load(visits)));
  // Only the best that there is time for, so that a minor neighbour cannot displace a major sight.
  const shortlist = unused().filter((_, index, all) => load(all.slice(0, index)) < room);
  // With few sights, every day gets its share and none is crammed.
  const share = Math.min(1, load(shortlist) / room);
  const longestFirst = inTown.toSorted((a, b) => b.slot.room - a.slot.room);
  for (const day of longestFirst) {
    const target = Math.max(SHORTEST_DAY_HOURS, day.slot.room * share - 1);
    const pool = unused().filter((visit) => shortlist.includes(visit));
    topUp(day, pool, target);
  }
  for (const day of longestFirst.toSorted((a, b) => load(a.visits) - load(b.visits))) {
    topUp(day, unused(), day.slot.room - 1);
  }
}

/** The one evening of a business trip that may hold a sight. */
export function eveningOut(days: readonly FilledDay[]): FilledDay | undefined {
  return days.findLast(({ slot }) => !slot.leaves && slot.room >= EVENING_HOURS);
}

function fillEveningOut(days: FilledDay[], open: FilledDay[], ranked: (place: string) => Visit[]) {
  const day = eveningOut(days);
  if (!day || !open.includes(day) || days.some(({ visits }) => visits.length > 0)) return;
  const short = ranked(day.slot.place.name).filter((visit) => hoursOf(visit) <= EVENING_HOURS);
  const stroll = short.find((visit) => bestTime(visit) === "evening");
  if (stroll) day.visits.push(stroll);
}

/** Fills the `open` days, in place, from the sights that no day has yet. */
export function fillDays(trip: Trip, taste: Taste, days: FilledDay[], open = days): void {
  const ranked = (place: string): Visit[] => {
    const taken = days.flatMap(({ slot, visits }) => (slot.place.name === place ? visits : []));
    return rankSights(sightsAt(trip, place), taste).filter(
      (sight) => !taken.some(({ name }) => sameName(name, sight.name)),
    );
  };
  if (trip.brief.business) return fillEveningOut(days, open, ranked);
  for (const place of new Set(open.map(({ slot }) => slot.place.name))) {
    const atStop = open.filter(({ slot }) => slot.place.name === place);
    fillStop(atStop, ranked(place));
  }
}
