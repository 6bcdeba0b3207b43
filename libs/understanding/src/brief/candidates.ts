import type { Place } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { distanceKm } from "@tripmate/travel/geo";
import { sameName } from "@tripmate/travel/names";
import { lookUpPlaces, toPlace, type ReadingTools } from "@tripmate/reading/places/atlas";

export type StopTools = ReadingTools & Tools<"suggest_destinations" | "list_cities">;

/** A place that could be a stop, with the days that it is worth. */
export interface Candidate {
  place: Place;
  weight: number;
}

export const USUAL_STAY_DAYS = 3;
const MOST_CANDIDATES = 20;
/** A namesake farther than this from the guide's own coordinates is another place. */
const SAME_PLACE_KM = 150;
const SUBURB_KM = 50;
/** A region's coordinates are those of its usual base, so a town this near is that base. */
const BASE_KM = 25;

async function inGuide(area: Place, tools: StopTools): Promise<Candidate[]> {
  const input = { country: area.country, limit: MOST_CANDIDATES };
  const suggested = await tools.call("suggest_destinations", input);
  const entries = suggested.ok ? suggested.value.destinations : [];
  const names = entries.map(({ name }) => name);
  const atlas = await lookUpPlaces(tools, names);
  return entries.map(({ name, latitude, longitude, ideal_days }) => {
    const at = { latitude, longitude };
    const match = atlas.get(name)?.matches.find((place) => distanceKm(place, at) < SAME_PLACE_KM);
    const unlisted: Place = { ...area, ...at, kind: "city", name, region: null, population: null };
    return { place: match ? toPlace(match) : unlisted, weight: ideal_days };
  });
}

async function largestCities({ country }: Place, tools: StopTools): Promise<Candidate[]> {
  const listed = await tools.call("list_cities", { country, limit: MOST_CANDIDATES });
  const cities = listed.ok ? listed.value.cities : [];
  const apart = cities.filter((city, index) =>
    cities.slice(0, index).every((other) => distanceKm(city, other) > SUBURB_KM),
  );
  return apart.map((place) => ({ place, weight: USUAL_STAY_DAYS }));
}

/**
 * The places to stop at in a country or a region, best first. There are none in a city, nor in a
 * region that the guide treats as one destination, such as Bali.
 */
export async function candidatesIn(area: Place, tools: StopTools): Promise<Candidate[]> {
  if (area.kind === "city") return [];
  const known = await inGuide(area, tools);
  if (area.kind === "country") return known.length > 0 ? known : largestCities(area, tools);
  if (known.some(({ place }) => sameName(place.name, area.name))) return [];
  return known.filter(
    ({ place }) => place.region === area.name || distanceKm(place, area) < BASE_KM,
  );
}
