import { isWeekend, WEEKDAY, weekdayOf } from "@tripmate/travel/calendar";
import { HOUR } from "@tripmate/travel/clock";
import { distanceKm } from "@tripmate/travel/geo";
import { sameName } from "@tripmate/travel/names";
import { sum } from "@tripmate/travel/sum";
import type { DayFrame } from "./frame.ts";
import { rankSights, type Taste } from "./taste.ts";
import { sightsAt, type Trip } from "./trip.ts";
import { isDayTrip } from "./timetable/day.ts";
import { bestTime, hoursOf } from "./timetable/sight-hours.ts";
import {
  fits,
  isWholeDay,
  isWithinPace,
  load,
  minutesOnTheWay,
  spareHours,
  type FilledDay,
  type Visit,
} from "./visit.ts";

const MILD_C = 12;
const WALK_KM = 1.5;
const SHORTEST_DAY_HOURS = 2.5;
const MAX_VISITS = 5;
/** One more sight is not worth a day of going to and fro. */
const MOST_MINUTES_ON_THE_WAY = 170;
const MAX_AREAS = { wholeDay: 3, partDay: 2 };
const EVENING_HOURS = 3;
const EVENING_ENDS = 20 * HOUR;
/** A day trip this high in the order is what people come for. */
const HEADLINE_RANKS = 3;
const WHOLE_DAYS_PER_DAY_TRIP = 4;
const OUTDOORS = ["beach", "hiking", "nature", "mountains", "views"];

function near(a: Visit, b: Visit): boolean {
  if (a.area !== null && a.area === b.area) return true;
  return a.at !== null && b.at !== null && distanceKm(a.at, b.at) <= WALK_KM;
}

/** False for a sight that is better on another day. Many museums close on Mondays. */
function suits(visit: Visit, { rainy, date, arrives }: DayFrame): boolean {
  const [kind = ""] = visit.tags;
  if (rainy && OUTDOORS.includes(kind)) return false;
  const mayCloseOnMonday = kind === "museums" && !visit.closed_on;
  if (mayCloseOnMonday && date && weekdayOf(date) === WEEKDAY.monday) return false;
  if (date && !isWeekend(date) && /\bweekends?\b/i.test(visit.note ?? "")) return false;
  return !(arrives && bestTime(visit) === "morning");
}

function mayJoin({ frame, visits }: FilledDay, visit: Visit): boolean {
  const all = [...visits, visit];
  const areas = new Set(all.flatMap(({ area }) => area ?? []));
  const evenings = all.filter((other) => bestTime(other) === "evening").length;
  return (
    !visits.includes(visit) &&
    isWithinPace(frame, all) &&
    areas.size <= (isWholeDay(frame) ? MAX_AREAS.wholeDay : MAX_AREAS.partDay) &&
    (bestTime(visit) !== "evening" || (evenings === 1 && frame.window[1] >= EVENING_ENDS))
  );
}

/** A neighbour of what the day has; else the best sight whose own neighbours fit in too. */
function nextVisit(day: FilledDay, pool: readonly Visit[]): Visit | undefined {
  const { frame, visits } = day;
  const possible = pool.filter((visit) => mayJoin(day, visit));
  const suited = possible.filter((visit) => suits(visit, frame));
  const mostOnTheWay = visits.length === 0 ? Infinity : MOST_MINUTES_ON_THE_WAY;
  const hasTime = (visit: Visit) => minutesOnTheWay(frame, [...visits, visit]) < mostOnTheWay;
  if (visits.length === 0) return suited.find(hasTime) ?? possible.find(hasTime);
  const around = (visit: Visit) => pool.filter((other) => other === visit || near(visit, other));
  return (
    suited.find((visit) => visits.some((other) => near(visit, other)) && hasTime(visit)) ??
    suited.find((visit) => isWithinPace(frame, [...visits, ...around(visit)]) && hasTime(visit)) ??
    suited.find(hasTime)
  );
}

function topUp(day: FilledDay, pool: readonly Visit[], targetHours: number): void {
  while (day.visits.length < MAX_VISITS && load(day.visits) < targetHours) {
    const next = nextVisit(day, pool);
    if (!next) return;
    day.visits.push(next);
  }
}

/** Famous day trips, and more as town sights run out, spread evenly after a first day in town. */
function sendOnDayTrips(days: FilledDay[], ranked: readonly Visit[]): void {
  const whole = days.filter(({ frame, visits }) => isWholeDay(frame) && visits.length === 0);
  const dayTrips = ranked.filter(isDayTrip);
  const townHours = load(ranked.filter((visit) => !isDayTrip(visit)));
  const unfilledHours = sum(days.map(spareHours)) - townHours;
  const wanted = Math.max(
    ranked.slice(0, HEADLINE_RANKS).filter(isDayTrip).length,
    Math.floor(whole.length / WHOLE_DAYS_PER_DAY_TRIP),
    Math.round(unfilledHours / (whole[0]?.frame.room ?? Infinity)),
  );
  const count = Math.min(wanted, dayTrips.length, whole.length);
  const takenBy = (length: number) => Math.floor((length * count) / whole.length);
  const spread = whole.filter((_, at) => takenBy(at + 1) > takenBy(at));
  const turns = [...new Set([...spread, ...whole])];
  for (const dayTrip of dayTrips.slice(0, count)) {
    const day = turns.find(({ frame, visits }) => visits.length === 0 && fits(frame, [dayTrip]));
    day?.visits.push(dayTrip);
  }
}

/** Beside a neighbour, or else on the emptiest day that suits it. False if no day can take it. */
function placeLandmark(landmark: Visit, days: readonly FilledDay[]): boolean {
  const possible = days
    .filter(({ frame, visits }) => fits(frame, [...visits, landmark]))
    .toSorted((a, b) => spareHours(b) - spareHours(a));
  const suited = possible.filter((day) => mayJoin(day, landmark) && suits(landmark, day.frame));
  const day =
    suited.find(({ visits }) => visits.some((other) => near(landmark, other))) ??
    suited[0] ??
    possible[0];
  day?.visits.push(landmark);
  return day !== undefined;
}

/** What a place is known for comes first, and a lesser day trip gives way to it. */
function placeLandmarks(days: FilledDay[], ranked: readonly Visit[]): void {
  for (const [rank, landmark] of ranked.slice(0, HEADLINE_RANKS).entries()) {
    if (isDayTrip(landmark) || placeLandmark(landmark, days)) continue;
    const lesser = ranked.slice(rank + 1).filter(isDayTrip);
    const day = days.findLast(
      ({ frame, visits }) =>
        visits.some((visit) => lesser.includes(visit)) && fits(frame, [landmark]),
    );
    if (day) day.visits = [landmark];
  }
}

function fillStop(days: FilledDay[], ranked: readonly Visit[]): void {
  sendOnDayTrips(days, ranked);
  placeLandmarks(days, ranked);
  const inTown = days.filter(({ visits }) => !visits.some(isDayTrip));
  const unused = (): Visit[] =>
    ranked.filter((visit) => !isDayTrip(visit) && !days.some((day) => day.visits.includes(visit)));
  const room = sum(inTown.map(spareHours));
  // Only the best that there is time for, so that a minor neighbour cannot displace a major sight.
  const shortlist = unused().filter((_, index, all) => load(all.slice(0, index)) < room);
  const longestFirst = inTown.toSorted((a, b) => b.frame.room - a.frame.room);
  for (const [at, day] of longestFirst.entries()) {
    const pool = unused().filter((visit) => shortlist.includes(visit));
    // With few sights, every day gets its share and none is crammed.
    const share = Math.min(1, load(pool) / sum(longestFirst.slice(at).map(spareHours)));
    topUp(day, pool, Math.max(SHORTEST_DAY_HOURS, day.frame.room * share - 1));
  }
  for (const day of longestFirst.toSorted((a, b) => load(a.visits) - load(b.visits))) {
    topUp(day, unused(), day.frame.room - 1);
  }
}

/** Nobody is sent to a beach where no day is reported to be mild. */
function isInSeason({ tags: [kind] }: Visit, place: string, { findings }: Trip): boolean {
  const reports = findings.weather_agent?.reports.filter((report) => report.place === place) ?? [];
  const isCold =
    reports.length > 0 && reports.every(({ high_c }) => high_c !== null && high_c < MILD_C);
  return kind !== "beach" || !isCold;
}

/** The one evening of a business trip that may hold a sight. */
export function eveningOut(days: readonly FilledDay[]): FilledDay | undefined {
  return days.findLast(({ frame }) => !frame.leaves && frame.room >= EVENING_HOURS);
}

function fillEveningOut(days: FilledDay[], open: FilledDay[], ranked: (place: string) => Visit[]) {
  const day = eveningOut(days);
  if (!day || !open.includes(day) || days.some(({ visits }) => visits.length > 0)) return;
  const short = ranked(day.frame.place.name).filter(
    (visit) => hoursOf(visit) <= EVENING_HOURS && fits(day.frame, [visit]),
  );
  const stroll = short.find((visit) => bestTime(visit) === "evening");
  if (stroll) day.visits.push(stroll);
}

/** Fills the `open` days, in place, from the sights that no day has yet. */
export function fillDays(
  trip: Trip,
  taste: Taste,
  days: FilledDay[],
  open = days,
  mayAdd: (visit: Visit) => boolean = () => true,
): void {
  const ranked = (place: string): Visit[] => {
    const taken = days.flatMap(({ frame, visits }) => (frame.place.name === place ? visits : []));
    return rankSights(sightsAt(trip, place), taste).filter(
      (sight) =>
        mayAdd(sight) &&
        isInSeason(sight, place, trip) &&
        !taken.some(({ name }) => sameName(name, sight.name)),
    );
  };
  if (trip.brief.business) {
    fillEveningOut(days, open, ranked);
    return;
  }
  for (const place of new Set(open.map(({ frame }) => frame.place.name))) {
    const atStop = open.filter(({ frame }) => frame.place.name === place);
    fillStop(atStop, ranked(place));
  }
}
