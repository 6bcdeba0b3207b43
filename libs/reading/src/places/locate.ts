// Which place a name means, and what its writer must be told of that choice.
import type { Coordinates, Place, PlaceMatch } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { contains, isSamePlace } from "@tripmate/travel/places";
import { isProminent, toPlace } from "./atlas.ts";

/** A name with all that the atlas has under it. */
export interface Lookup {
  text: string;
  matches: readonly PlaceMatch[];
}

export interface Located {
  place: Place;
  note: string | null;
  /** Each namesake in full, when nothing tells which is meant. */
  choices?: string[];
}

/** A namesake this many times smaller is not what its name brings to mind. */
const MOST_TIMES_SMALLER = 10;
const GREAT_CITY = 1_000_000;
const NEARBY_KM = 400;
/** Small towns that people do mean by a great city's name, as "name, region". */
const FAMOUS_NAMESAKES = new Set([
  "Athens, Georgia",
  "London, Ontario",
  "Naples, Florida",
  "Paris, Texas",
  "Perth, Scotland",
  "Portland, Maine",
  "Venice, Florida",
]);

export function kmToNearest(point: Coordinates, others: readonly Coordinates[]): number {
  return Math.min(...others.map((other) => distanceKm(point, other)));
}

function isComparable(namesake: PlaceMatch, likeliest: PlaceMatch): boolean {
  const size = (namesake.population ?? 0) * MOST_TIMES_SMALLER;
  return namesake.well_known || size >= (likeliest.population ?? Infinity);
}

function couldBeMeant(other: PlaceMatch, chosen: PlaceMatch): boolean {
  if (other.matched !== "name" || other.kind === "country") return false;
  const elsewhere =
    other.country !== chosen.country ||
    (other.region !== chosen.region && other.kind === chosen.kind);
  const famous = FAMOUS_NAMESAKES.has(`${other.name}, ${other.region ?? ""}`);
  return elsewhere && (famous || isProminent(other) || isComparable(other, chosen));
}

function describe(place: Place, rival: Place): string {
  if (place.kind === "country") return "the country";
  const byRegion = place.country === rival.country || place.country === "US";
  const area = byRegion && place.region !== place.name ? place.region : null;
  return `${place.name}, ${area ?? place.country_name}`;
}

/** Whether a namesake is likely enough to be worth a question. */
function isTossUp(chosen: PlaceMatch, rival: PlaceMatch): boolean {
  if (chosen.kind !== "city" || (chosen.population ?? Infinity) >= GREAT_CITY) return false;
  const isPeer = rival.country === chosen.country || rival.well_known || !chosen.well_known;
  return isPeer && isComparable(rival, chosen);
}

/** Chooses among a name's matches in the light of `others`, the trip's other stops. */
export function locate({ text, matches }: Lookup, others: readonly Place[] = []): Located | null {
  const [likeliest] = matches;
  if (!likeliest) return null;
  const isNear = (match: PlaceMatch) =>
    others.some((other) => contains(other, match)) || kmToNearest(match, others) <= NEARBY_KM;
  const inCountry = (match: PlaceMatch) => others.some(({ country }) => country === match.country);
  const rivals = matches.filter(
    (match) =>
      match === likeliest ||
      (match.matched === "name" && (isComparable(match, likeliest) || !isProminent(likeliest))),
  );
  const settled =
    matches.find((match) => others.some((other) => isSamePlace(other, match))) ??
    rivals.find(isNear) ??
    rivals.find(inCountry);
  const chosen = settled ?? likeliest;
  const place = toPlace(chosen);

  const rival = matches.find((other) => couldBeMeant(other, chosen));
  if (!rival) {
    const isOwnName = chosen.matched === "name" || hasPhrase(text, chosen.name);
    return { place, note: isOwnName ? null : `"${text}" is read as ${chosen.name}.` };
  }
  const choices = [describe(chosen, rival), describe(rival, chosen)];
  const note = `"${text}" is taken as ${choices.join(", not ")}.`;
  return { place, note, ...(!settled && isTossUp(chosen, rival) && { choices }) };
}

/** Locates each name in the light of the others: beside Seville, Córdoba is the Spanish one. */
export function locateTogether(
  lookups: readonly Lookup[],
  known: readonly Place[],
): (Located | null)[] {
  const places: (Place | undefined)[] = lookups.map(({ matches }) => matches[0]);
  return lookups.map((lookup, index) => {
    const others = places.filter(
      (place, at): place is Place =>
        place !== undefined && at !== index && place.name !== places[index]?.name,
    );
    const located = locate(lookup, [...known, ...others]);
    places[index] = located?.place;
    return located;
  });
}
