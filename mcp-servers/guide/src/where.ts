import type { Coordinates } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import type { CountryNamed } from "./countries.ts";
import type { Destination } from "./destinations.ts";
import { keyOf } from "./names.ts";

/** Wide enough for two ideas of where an island's or a region's centre is. */
const NAMESAKE_KM = 300;

export interface Where {
  place: string;
  country?: string | undefined;
  near?: Coordinates | undefined;
}

/** Evens out the spacing, and reads "Paris, France" as a place and a country. */
export function normalizeWhere(where: Where, countryNamed: CountryNamed): Where {
  const place = where.place.normalize().replace(/\s+/g, " ").trim();
  const comma = place.lastIndexOf(",");
  const named = comma > 0 ? countryNamed(place.slice(comma + 1)) : undefined;
  if (named === undefined) return { ...where, place };
  return { ...where, place: place.slice(0, comma).trim(), country: where.country ?? named };
}

export function findDestination(
  destinations: Destination[],
  { place, country, near }: Where,
): Destination | undefined {
  const key = keyOf(place);
  return destinations
    .filter(({ name, aliases }) => [name, ...aliases].some((known) => keyOf(known) === key))
    .filter((found) => country === undefined || found.country === country)
    .find((found) => near === undefined || distanceKm(near, found.at) <= NAMESAKE_KM);
}
