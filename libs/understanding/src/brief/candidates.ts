import type { Place } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { distanceKm } from "@tripmate/travel/geo";
import { sameName } from "@tripmate/travel/names";
import { lookUpPlaces, toPlace, type ReadingTools } from "@tripmate/reading/places/atlas";

export type StopTools = ReadingTools & Tools<"suggest_destinations" | "get_route" | "list_cities">;

/** A place that could be a stop, with the days that it is worth. */
export interface Candidate {
  place: Place;
  weight: number;
  /** The days that its sights can fill. */
  mostDays: number;
}

export const USUAL_STAY_DAYS = 3;
const MOST_IN_GUIDE = 100;
const MOST_CITIES = 20;
/** A namesake farther than this from the guide's own coordinates is another place. */
const SAME_PLACE_KM = 150;
const SUBURB_KM = 50;
/** A region's coordinates are those of its usual base, so a town this near is that base. */
const BASE_KM = 25;

type GuidePlace = Pick<Place, "name" | "country" | "latitude" | "longitude">;

/** Gives each of the guide's places the atlas's record of it. One that has none takes after `area`. */
export async function inAtlas<Entry extends GuidePlace>(
  entries: readonly Entry[],
  area: Place,
  tools: StopTools,
): Promise<(Entry & { place: Place })[]> {
  const inFull = ({ name, country }: GuidePlace) => `${name}, ${country}`;
  const atlas = await lookUpPlaces(tools, entries.map(inFull));
  return entries.map((entry) => {
    const { name, latitude, longitude } = entry;
    const matches = atlas.get(inFull(entry))?.matches;
    const match = matches?.find((place) => distanceKm(place, entry) < SAME_PLACE_KM);
    const unlisted = { name, latitude, longitude, region: null, population: null };
    return { ...entry, place: match ? toPlace(match) : { ...area, ...unlisted, kind: "city" } };
  });
}

async function inGuide(area: Place, tools: StopTools): Promise<Candidate[]> {
  const input = { country: area.country, limit: MOST_IN_GUIDE };
  const suggested = await tools.call("suggest_destinations", input);
  const located = await inAtlas(suggested.ok ? suggested.value.destinations : [], area, tools);
  return located.map(({ place, ideal_days, most_days = ideal_days }) => ({
    place,
    weight: ideal_days,
    mostDays: most_days,
  }));
}

async function largestCities({ country }: Place, tools: StopTools): Promise<Candidate[]> {
  const listed = await tools.call("list_cities", { country, limit: MOST_CITIES });
  const cities = listed.ok ? listed.value.cities : [];
  const apart = cities.filter((city, index) =>
    cities.slice(0, index).every((other) => distanceKm(city, other) > SUBURB_KM),
  );
  return apart.map((place) => ({ place, weight: USUAL_STAY_DAYS, mostDays: Infinity }));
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
