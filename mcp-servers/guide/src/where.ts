import type { Coordinates } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import type { CountryNamed } from "./countries.ts";
import type { Destination } from "./destinations.ts";
import { keyOf } from "./names.ts";

/** Wide enough for two ideas of where an island's or a region's centre is. */
const SAME_PLACE_KM = 150;

export interface Where {
  place: string;
  country?: string | undefined;
  near?: Coordinates | undefined;
}

export const isNear = (a: Coordinates, b: Coordinates): boolean =>
  distanceKm(a, b) <= SAME_PLACE_KM;

/** Reads "Paris, France" as a place and a country. */
export function tidy(where: Where, countryNamed: CountryNamed): Where {
  const place = where.place.normalize().replace(/\s+/g, " ").trim();
  const comma = place.lastIndexOf(",");
  const named = comma > 0 ? countryNamed(place.slice(comma + 1)) : undefined;
  if (named === undefined) return { ...where, place };
  return { ...where, place: place.slice(0, comma).trim(), country: where.country ?? named };
}

/** The country settles which place is meant. Coordinates do so only without one. */
export function findDestination(
  destinations: Destination[],
  { place, country, near }: Where,
): Destination | undefined {
  const key = keyOf(place);
  return destinations
    .filter(({ name, aliases }) => [name, ...aliases].some((known) => keyOf(known) === key))
    .find((found) => (country ? found.country === country : !near || isNear(near, found.at)));
}
