import { findNamed, mentions, sameName } from "@tripmate/travel/names";
import type { Taste } from "./taste.ts";
import { sightsAt, stopNames, type Trip } from "./trip.ts";
import { fits, spareHours, unverifiedVisit, type FilledDay, type Visit } from "./visit.ts";

function findWish(trip: Trip, wish: string): { place: string | undefined; visit: Visit } {
  const places = stopNames(trip);
  for (const place of places) {
    const sights = sightsAt(trip, place);
    const visit = findNamed(sights, wish) ?? sights.find(({ name }) => mentions(wish, name));
    if (visit) return { place, visit };
  }
  const place = places.find((name) => mentions(wish, name)) ?? places[0];
  return { place, visit: unverifiedVisit(wish) };
}

/** Makes room, in place, for each sight asked for by name. */
export function honourWishes(trip: Trip, taste: Taste, days: FilledDay[]): void {
  const wishes = taste.wanted.map((wish) => findWish(trip, wish));
  const isWished = ({ name }: Visit) => wishes.some(({ visit }) => sameName(visit.name, name));
  for (const { place, visit } of wishes) {
    const atStop = days.filter(({ slot }) => slot.place.name === place);
    const planned = atStop.flatMap(({ visits }) => visits);
    if (planned.some(({ name }) => sameName(name, visit.name))) continue;
    const day = atStop
      .toSorted((a, b) => spareHours(b) - spareHours(a))
      .find(({ slot, visits }) => fits(slot, [...visits.filter(isWished), visit]));
    if (!day) continue;
    day.visits.push(visit);
    day.note = undefined;
    while (!fits(day.slot, day.visits)) {
      const lastUnwished = day.visits.findLastIndex((other) => !isWished(other));
      day.visits.splice(lastUnwished, 1);
    }
  }
}

/** The sights asked for by name that no day had time for. */
export function unmetWishes(trip: Trip, taste: Taste, days: readonly FilledDay[]): string[] {
  const planned = days.flatMap(({ visits }) => visits);
  return taste.wanted
    .map((wish) => findWish(trip, wish).visit.name)
    .filter((name) => !planned.some((visit) => sameName(visit.name, name)));
}
