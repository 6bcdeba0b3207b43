import type { Place, PlaceMatch } from "@tripmate/contracts";
import { fold } from "@tripmate/travel/parse/text";
import { isProminent, isSamePlace, toPlace } from "./atlas.ts";
import type { NamedPlace } from "./reading.ts";

/** A name with all that the atlas has under it. */
export interface Lookup {
  text: string;
  matches: readonly PlaceMatch[];
}

export interface Located extends NamedPlace {
  /** How an ambiguous name, or another name for the place, was read. */
  note: string | null;
}

/** A namesake in the trip's own country wins unless it is this many times smaller. */
const MOST_TIMES_SMALLER = 8;
/** A smaller namesake is too unlikely to be worth an assumption. */
const SMALLEST_RIVAL = 20_000;

function describe(place: Place, rival: Place): string {
  if (place.kind === "country") return "the country";
  const area = place.country === rival.country || place.country === "US" ? place.region : null;
  return [place.name, area === place.name ? null : area, place.country_name]
    .filter(Boolean)
    .join(", ");
}

function noteOn({ text, matches }: Lookup, chosen: PlaceMatch): string | null {
  const isRival = (other: PlaceMatch) =>
    other.matched === "name" &&
    other.kind !== "country" &&
    (other.country !== chosen.country ||
      (other.region !== chosen.region && other.kind === chosen.kind)) &&
    (isProminent(other) ||
      (chosen.kind !== "country" && (other.population ?? 0) >= SMALLEST_RIVAL));
  const rival = matches.find(isRival);
  if (rival)
    return `"${text}" is taken as ${describe(chosen, rival)}, not ${describe(rival, chosen)}.`;
  const sameName = fold(text).includes(fold(chosen.name));
  return chosen.matched === "alias" && !sameName ? `"${text}" is read as ${chosen.name}.` : null;
}

/** Chooses among a name's matches. `countries` are those of the trip's other stops. */
export function locate(lookup: Lookup, countries: readonly string[] = []): Located {
  const [likeliest] = lookup.matches;
  if (!likeliest) return { name: lookup.text, place: null, note: null };
  const comparable = (match: PlaceMatch) =>
    match.well_known ||
    (match.population ?? 0) * MOST_TIMES_SMALLER >= (likeliest.population ?? Infinity);
  const nearby = lookup.matches.find(
    (match) => countries.includes(match.country) && match.matched === "name" && comparable(match),
  );
  const chosen = countries.includes(likeliest.country) ? likeliest : (nearby ?? likeliest);
  return { name: chosen.name, place: toPlace(chosen), note: noteOn(lookup, chosen) };
}

/** Locates each name in the light of the others: beside Seville, Córdoba is the Spanish one. */
export function locateTogether(lookups: readonly Lookup[]): Located[] {
  const countries = lookups.map(({ matches }) => matches[0]?.country ?? "");
  return lookups.map((lookup, index) => {
    const located = locate(lookup, countries.toSpliced(index, 1));
    countries[index] = located.place?.country ?? "";
    return located;
  });
}

export function isSameNamedPlace(a: NamedPlace, b: NamedPlace): boolean {
  return a.place && b.place ? isSamePlace(a.place, b.place) : fold(a.name) === fold(b.name);
}

export function contains(area: Place, place: Place): boolean {
  if (area.country !== place.country || place.kind === "country" || isSamePlace(area, place))
    return false;
  return area.kind === "country" || (area.kind === "region" && place.region === area.name);
}

/** Drops repeats, and a country that only introduces its cities: "Italy: Rome and Florence". */
export function distinctPlaces<Named extends NamedPlace>(places: readonly Named[]): Named[] {
  const distinct = places.filter(
    (named, index) => places.findIndex((other) => isSameNamedPlace(named, other)) === index,
  );
  return distinct.filter(({ place: area }) => {
    const inside = distinct.filter(({ place }) => area && place && contains(area, place));
    return inside.length < 2;
  });
}
