// Turns a country or a region into some of its places.
import type { Place } from "@tripmate/contracts";
import { contains, isSamePlace } from "@tripmate/travel/places";
import { sum } from "@tripmate/travel/sum";
import type { Outline } from "@tripmate/reading/outline";
import { isAvoided, locatedIn, sightTowns, type Destination } from "./asked-places.ts";
import { candidatesIn, USUAL_STAY_DAYS, type Candidate, type StopTools } from "./candidates.ts";
import { shortestRoute } from "./route.ts";
import { apportion, type ProposedStop } from "./share-days.ts";
import { liesOnRoute, type TouringRoute } from "./touring.ts";

/** What choosing stops goes by. */
export interface Choosing {
  outline: Outline;
  routes: readonly TouringRoute[];
  tools: StopTools;
}

const MOST_USUAL_STOPS = 6;

/** One stop up to four days, two up to six, three up to ten, and one more for every four after. */
function stopsFor(days: number): number {
  if (days <= 4) return 1;
  if (days <= 6) return 2;
  return Math.min(3 + Math.floor((days - 7) / 4), MOST_USUAL_STOPS);
}

/** The first `count`, and more while those have too little to see for the days. */
function enoughFor(days: number, count: number, ranked: readonly Candidate[]): Candidate[] {
  const best = ranked.slice(0, count);
  const isShort = sum(best.map(({ mostDays }) => mostDays)) < days && count < ranked.length;
  return isShort ? enoughFor(days, count + 1, ranked) : best;
}

/** An area's places that are neither ruled out nor on the trip already, best first. */
export async function openPlacesIn(area: Place, { outline, routes, tools }: Choosing) {
  const taken = [outline.origin, ...locatedIn(outline).map(({ place }) => place)];
  const isTaken = (place: Place) =>
    liesOnRoute(place, routes) || taken.some((other) => other && isSamePlace(other, place));
  const candidates = await candidatesIn(area, tools);
  return candidates.filter(({ place }) => !isAvoided(place, outline) && !isTaken(place));
}

/** As many of an area's places as suit the days, from the best known; or else the area itself. */
export async function expand(
  { name, place: area }: Destination,
  days: number,
  choosing: Choosing,
): Promise<ProposedStop[]> {
  const candidates = await openPlacesIn(area, choosing);
  const towns = sightTowns(choosing.outline).map((town) => town.name);
  const needed = candidates.filter(({ place }) => towns.includes(place.name));
  const named = locatedIn(choosing.outline).filter(({ place }) => contains(area, place));
  const count = Math.max(1, stopsFor(days) - named.length, needed.length);
  const daysLeft = days - named.length * USUAL_STAY_DAYS;
  const best = enoughFor(daysLeft, count, [...new Set([...needed, ...candidates])]);
  const chosen =
    best.length > 0
      ? candidates.filter((one) => best.includes(one))
      : [{ place: area, weight: USUAL_STAY_DAYS }];
  const split = apportion(days, chosen);
  const proposals = chosen.map(({ place }, index) => ({
    place,
    destination: name,
    weight: split[index] ?? 1,
    stay: null,
  }));
  return [
    ...proposals.slice(0, 1),
    ...shortestRoute(proposals.slice(1), proposals[0]?.place ?? null),
  ];
}
