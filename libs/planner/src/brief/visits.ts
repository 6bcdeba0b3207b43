import { TRIP_LIMITS, type Place } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { distanceKm } from "@tripmate/travel/geo";
import { fold } from "@tripmate/travel/parse/text";
import { assume } from "../reading/assumptions.ts";
import { isSamePlace, lookUpPlaces, toPlace } from "../reading/atlas.ts";
import type { Reading } from "../reading/reading.ts";
import { shortestRoute } from "./route.ts";
import { apportion } from "./share-days.ts";

export type VisitTools = Tools<"find_places" | "suggest_destinations" | "list_cities">;

/** A stop before its days are settled. */
export interface Visit {
  place: Place;
  destination: string;
  /** Its claim on the days that are shared out. */
  weight: number;
  /** Days that were asked for. */
  days: number | null;
}

export const USUAL_STAY_DAYS = 3;
const MOST_STOPS_IN_A_COUNTRY = 6;
const CANDIDATES = 12;
/** A namesake farther than this from the guide's own coordinates is another place. */
const SAME_PLACE_KM = 150;

/** One stop up to four days, two up to six, three up to ten, and one more for every four after. */
function stopsFor(days: number): number {
  const count = days <= 4 ? 1 : days <= 6 ? 2 : 3 + Math.floor((days - 7) / 4);
  return Math.min(count, MOST_STOPS_IN_A_COUNTRY);
}

/** A country's places, best first: the guide's or, where it has none, the largest cities. */
async function candidatesIn(
  country: Place,
  tools: VisitTools,
): Promise<Pick<Visit, "place" | "weight">[]> {
  const suggested = await tools.call("suggest_destinations", {
    country: country.country,
    limit: CANDIDATES,
  });
  const entries = suggested.ok ? suggested.value.destinations : [];
  const atlas = await lookUpPlaces(
    tools,
    entries.map(({ name }) => name),
  );
  const known = entries.map(({ name, latitude, longitude, ideal_days }) => {
    const match = atlas
      .get(name)
      ?.find((place) => distanceKm(place, { latitude, longitude }) < SAME_PLACE_KM);
    const fromGuide: Place = {
      ...country,
      kind: "city",
      name,
      latitude,
      longitude,
      population: null,
    };
    return { place: match ? toPlace(match) : fromGuide, weight: ideal_days };
  });
  if (known.length > 0) return known;
  const listed = await tools.call("list_cities", { country: country.country, limit: CANDIDATES });
  const cities = listed.ok ? listed.value.cities : [];
  // A city's suburbs are on that list too.
  const apart = cities.filter((city, index) =>
    cities.slice(0, index).every((other) => distanceKm(city, other) > 50),
  );
  return apart.map((place) => ({ place, weight: USUAL_STAY_DAYS }));
}

interface Expansion {
  days: number;
  /** Places that are already on the trip, its origin among them. */
  taken: readonly Place[];
  avoid: readonly string[];
}

/** As many of a country's places as suit the days, in travelling order from the best known. */
export async function expandCountry(
  country: Place,
  { days, taken, avoid }: Expansion,
  tools: VisitTools,
): Promise<Visit[]> {
  const avoided = new Set(avoid.map(fold));
  const candidates = (await candidatesIn(country, tools)).filter(
    ({ place }) =>
      !avoided.has(fold(place.name)) && !taken.some((other) => isSamePlace(other, place)),
  );
  const chosen =
    candidates.length > 0
      ? candidates.slice(0, stopsFor(days))
      : [{ place: country, weight: USUAL_STAY_DAYS }];
  const visits = chosen.map((visit) => ({ ...visit, destination: country.name, days: null }));
  return [...visits.slice(0, 1), ...shortestRoute(visits.slice(1), visits[0]?.place ?? null)];
}

export function describeExpansion(country: string, visits: readonly Visit[]): string[] {
  const names = visits.map(({ place }) => place.name).filter((name) => name !== country);
  const list = new Intl.ListFormat("en-GB").format(names);
  return assume("Stops", names.length > 0 ? `for ${country}, the plan chooses ${list}.` : null);
}

/** Turns the located destinations into visits, and each country into some of its places. */
export async function planVisits(
  reading: Reading,
  days: number,
  tools: VisitTools,
): Promise<{ visits: Visit[]; assumptions: string[] }> {
  const located = reading.destinations.flatMap(({ place, ...rest }) =>
    place ? [{ ...rest, place }] : [],
  );
  const weights = located.map(
    ({ place, days }) => days ?? USUAL_STAY_DAYS * (place.kind === "country" ? 2 : 1),
  );
  const shares = apportion(days, weights);
  const taken = [reading.origin, ...located].flatMap((named) =>
    named?.place?.kind === "country" ? [] : (named?.place ?? []),
  );

  const visits: Visit[] = [];
  const assumptions: string[] = [];
  for (const [index, { name, place, days: asked }] of located.entries()) {
    if (place.kind !== "country") {
      visits.push({ place, destination: name, weight: USUAL_STAY_DAYS, days: asked });
      continue;
    }
    const share = asked ?? shares[index] ?? 1;
    const room = TRIP_LIMITS.destinations - visits.length - (located.length - index - 1);
    const inside = (
      await expandCountry(place, { days: share, taken, avoid: reading.wishes.avoid }, tools)
    ).slice(0, room);
    const split = apportion(
      share,
      inside.map(({ weight }) => weight),
    );
    visits.push(
      ...inside.map((visit, at) => ({
        ...visit,
        weight: split[at] ?? 1,
        days: asked && (split[at] ?? 1),
      })),
    );
    assumptions.push(...describeExpansion(name, inside));
  }
  return { visits, assumptions };
}
