import type { Place, PlaceMatch } from "@tripmate/contracts";
import { fold } from "@tripmate/travel/parse/text";
import { isSamePlace, toPlace } from "./atlas.ts";
import { isComparable, noteOnChoice } from "./namesakes.ts";
import type { NamedPlace } from "./reading.ts";
import { worldAreaNamed } from "./world-areas.ts";

/** A name with all that the atlas has under it. */
export interface Lookup {
  text: string;
  matches: readonly PlaceMatch[];
}

export interface Located extends NamedPlace {
  /** How an ambiguous name, or another name for the place, was read. */
  note: string | null;
}

/** Chooses among a name's matches. `countries` are those of the trip's other stops. */
export function locate(lookup: Lookup, countries: readonly string[] = []): Located {
  const area = worldAreaNamed(lookup.text);
  if (area) return { name: area.name, place: null, note: null };
  const [likeliest] = lookup.matches;
  if (!likeliest) return { name: lookup.text, place: null, note: null };
  const nearby = lookup.matches.find(
    (match) =>
      countries.includes(match.country) &&
      match.matched === "name" &&
      isComparable(match, likeliest),
  );
  const chosen = countries.includes(likeliest.country) ? likeliest : (nearby ?? likeliest);
  const note = noteOnChoice(lookup.text, lookup.matches, chosen);
  return { name: chosen.name, place: toPlace(chosen), note };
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
  if (area.country !== place.country || place.kind === "country" || isSamePlace(area, place)) {
    return false;
  }
  return area.kind === "country" || (area.kind === "region" && place.region === area.name);
}

/** Drops repeats, and an area that only introduces its places: "Italy: Rome and Florence". */
export function distinctPlaces<Named extends NamedPlace>(places: readonly Named[]): Named[] {
  const distinct = places.filter(
    (named, index) => places.findIndex((other) => isSameNamedPlace(named, other)) === index,
  );
  return distinct.filter(({ name, place: area }) => {
    if (worldAreaNamed(name)) return distinct.every(({ place }) => !place);
    const inside = distinct.filter(({ place }) => area && place && contains(area, place));
    return inside.length < 2;
  });
}
