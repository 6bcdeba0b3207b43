import { dayOfMove } from "@tripmate/travel/edits/in-force";
import { distanceKm } from "@tripmate/travel/geo";
import { findNamed, mentions, sameName } from "@tripmate/travel/names";
import { allOf } from "@tripmate/travel/requirements";
import type { Taste } from "./taste.ts";
import { sightsAt, stopNames, type Trip } from "./trip.ts";
import { fits, spareHours, unverifiedVisit, type FilledDay, type Visit } from "./visit.ts";

const DAY_TRIP_KM = 250;

export interface Wish {
  visit: Visit;
  /** Undefined when it is out of reach of every stop. */
  place: string | undefined;
  day: number | null;
}

function findWish(trip: Trip, name: string): Wish {
  const asked = allOf(trip.brief.requirements, "sight").find((one) => one.name === name && !one.at);
  const { day = null, part = null, town = null } = asked ?? {};
  const pinned = (visit: Visit): Visit => ({ ...visit, isWished: true, ...(part && { part }) });
  const places = stopNames(trip);
  for (const place of places) {
    const sights = sightsAt(trip, place);
    const visit = findNamed(sights, name) ?? sights.find((sight) => mentions(name, sight.name));
    if (visit) return { place, visit: pinned(visit), day };
  }
  const { stops } = trip.brief;
  const inReach = town && stops.find(({ place }) => distanceKm(place, town) <= DAY_TRIP_KM);
  const onTheDay = day === null ? undefined : stops.findLast(({ first_day }) => first_day <= day);
  const guessed =
    places.find((place) => mentions(name, place)) ?? onTheDay?.place.name ?? places[0];
  return { place: town ? inReach?.place.name : guessed, visit: pinned(unverifiedVisit(name)), day };
}

/** The sights that were moved by hand, to days that the trip still has. */
export function movesOf(trip: Trip): Wish[] {
  return allOf(trip.brief.requirements, "sight").flatMap((move) => {
    const { name, part, at } = move;
    const day = dayOfMove(move, trip.brief);
    if (!at || day === null) return [];
    const known = sightsAt(trip, at.stop).find((sight) => sight.name === name);
    const visit = { ...(known ?? unverifiedVisit(name)), isWished: true, ...(part && { part }) };
    return { place: at.stop, visit, day };
  });
}

/** Finds other days at the stop for sights that have lost their own. */
export function rehouse(displaced: readonly Visit[], days: readonly FilledDay[]): void {
  for (const visit of displaced) {
    const day = days
      .toSorted((a, b) => spareHours(b) - spareHours(a))
      .find(({ frame, visits }) => fits(frame, [...visits, visit]));
    day?.visits.push(visit);
  }
}

/** Two days that can hold each other's sights trade them, so that a move costs no sight. */
export function trade(
  from: FilledDay,
  to: FilledDay,
  isWished: (visit: Visit) => boolean,
): boolean {
  if (to.visits.some(isWished) || !fits(to.frame, from.visits) || !fits(from.frame, to.visits)) {
    return false;
  }
  [from.visits, to.visits] = [to.visits, from.visits];
  [from.note, to.note] = [to.note, from.note];
  return true;
}

/** Makes room, in place, for each wish, on its day if it has one. */
function honour(wishes: readonly Wish[], days: readonly FilledDay[]): void {
  const isWished = ({ name }: Visit) => wishes.some(({ visit }) => sameName(visit.name, name));
  const isPinned = ({ name }: Visit) =>
    wishes.some(({ visit, day }) => day !== null && sameName(visit.name, name));
  for (const { place, visit, day: dayNumber } of wishes) {
    const atStop = days.filter(({ frame }) => frame.place.name === place);
    const isIt = ({ name }: Visit) => sameName(name, visit.name);
    const current = atStop.find(({ visits }) => visits.some(isIt));
    if (current) current.visits = current.visits.map((other) => (isIt(other) ? visit : other));
    const allowed = atStop.filter(
      ({ frame }) => (dayNumber ?? frame.day) === frame.day && fits(frame, [visit]),
    );
    if (current && allowed.includes(current)) continue;
    const day = allowed
      .toSorted((a, b) => spareHours(b) - spareHours(a))
      .find(({ frame, visits }) =>
        fits(frame, [...visits.filter(dayNumber ? isPinned : isWished), visit]),
      );
    if (!day) continue;
    const hasRoom = fits(day.frame, [...day.visits, visit]);
    if (current && !hasRoom && trade(current, day, isPinned)) continue;

    if (current) current.visits = current.visits.filter((other) => !isIt(other));
    day.visits.push(visit);
    day.note = undefined;
    const displaced: Visit[] = [];
    while (!fits(day.frame, day.visits)) {
      const spare = day.visits.findLastIndex((other) => !(dayNumber ? isPinned : isWished)(other));
      if (spare < 0) break;
      displaced.push(...day.visits.splice(spare, 1));
    }
    rehouse(
      displaced,
      atStop.filter((other) => other !== day),
    );
  }
}

const wishesInWords = (trip: Trip, { wanted }: Taste) => wanted.map((name) => findWish(trip, name));

/** For the sights that were asked for by name. */
export function honourWords(trip: Trip, taste: Taste, days: readonly FilledDay[]): void {
  honour(wishesInWords(trip, taste), days);
}

/** For those, and for the sights that were moved by hand. */
export function honourWishes(trip: Trip, taste: Taste, days: readonly FilledDay[]): void {
  honour([...wishesInWords(trip, taste), ...movesOf(trip)], days);
}
