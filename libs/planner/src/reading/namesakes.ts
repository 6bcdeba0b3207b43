import type { Place, PlaceMatch } from "@tripmate/contracts";
import { fold } from "@tripmate/travel/parse/text";
import { isProminent } from "./atlas.ts";

/** A namesake this many times smaller is not what its name brings to mind. */
const MOST_TIMES_SMALLER = 8;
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

export function isComparable(namesake: PlaceMatch, likeliest: PlaceMatch): boolean {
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
  const area = place.country === rival.country || place.country === "US" ? place.region : null;
  return [place.name, area === place.name ? null : area, place.country_name]
    .filter(Boolean)
    .join(", ");
}

/** How a name was read, when its writer could have meant another place or not know this name. */
export function noteOnChoice(
  text: string,
  matches: readonly PlaceMatch[],
  chosen: PlaceMatch,
): string | null {
  const rival = matches.find((other) => couldBeMeant(other, chosen));
  if (rival) {
    return `"${text}" is taken as ${describe(chosen, rival)}, not ${describe(rival, chosen)}.`;
  }
  const sameName = fold(text).includes(fold(chosen.name));
  return chosen.matched === "alias" && !sameName ? `"${text}" is read as ${chosen.name}.` : null;
}
