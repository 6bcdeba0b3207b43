// Which of OpenStreetMap's many places to offer, best first.
import type { Coordinates } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import type { Kind } from "./query.ts";

const MOST_OFFERED = 80;

export interface MappedPlace {
  /** Such as "way/123". */
  id: string;
  name: string;
  at: Coordinates;
  cuisines: string[];
  tags: Partial<Record<string, string>>;
}

/** Nothing in the data says what is famous, but mappers translate the names of what is. */
function fameOf({ tags }: MappedPlace): number {
  if (!tags["wikidata"] && !tags["wikipedia"]) return 0;
  const translations = Object.keys(tags).filter((key) => key.startsWith("name:"));
  return 1 + translations.length + (tags["wikipedia"] ? 1 : 0);
}

/** The first of each cuisine, then the second of each, and so on. */
function spreadCuisines(places: MappedPlace[]): MappedPlace[] {
  const seen = new Map<string | undefined, number>();
  return places
    .map((place) => {
      const turn = seen.get(place.cuisines[0]) ?? 0;
      seen.set(place.cuisines[0], turn + 1);
      return { place, turn };
    })
    .sort((a, b) => a.turn - b.turn)
    .map(({ place }) => place);
}

function rank(kind: Kind, nearestFirst: MappedPlace[]): MappedPlace[] {
  if (kind === "sight") return nearestFirst.sort((a, b) => fameOf(b) - fameOf(a));
  const withHours = nearestFirst.filter(({ tags }) => tags["opening_hours"]);
  const without = nearestFirst.filter(({ tags }) => !tags["opening_hours"]);
  return [...spreadCuisines(withHours), ...spreadCuisines(without)];
}

/** A chain's branches, or a sight mapped twice, count once. */
export function choose(kind: Kind, places: MappedPlace[], centre: Coordinates): MappedPlace[] {
  const nearestFirst = places
    .filter(({ tags }) => !["private", "no"].includes(tags["access"] ?? ""))
    .sort((a, b) => distanceKm(centre, a.at) - distanceKm(centre, b.at));
  const byName = new Map<string, MappedPlace>();
  for (const place of rank(kind, nearestFirst)) {
    if (!byName.has(place.name.toLowerCase())) byName.set(place.name.toLowerCase(), place);
  }
  return [...byName.values()].slice(0, MOST_OFFERED);
}
