import type { PlaceMatch } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import type { Gazetteer } from "./gazetteer.ts";
import { nameKey } from "./name-key.ts";

export const MOST_MATCHES = 5;
const LONGEST_QUALIFIER_WORDS = 4;
/** How near an island's or a region's centre a town must be to count as in it. */
const SAME_AREA_KM = 30;
const QUALIFIER_SEPARATOR = /[,()]/;
const IN_AREA = /^(?:in|of|around) /i;
const POSSESSIVE = /['’]s?$/i;
/** State and country codes that are also words, as in "Lebanon, in March". */
const WORD_LIKE_CODES = new Set(
  "am as at be by do hi in is it me my no oh ok on or so to us".split(" "),
);

/** The places that a text names exactly, with or without a qualifier, likeliest first. */
export function findPlaces(atlas: Gazetteer, text: string, country?: string): PlaceMatch[] {
  const whole = named(atlas, text);
  const matches = whole.length > 0 ? whole : qualified(atlas, text);
  return matches
    .filter((place) => country === undefined || place.country === country)
    .slice(0, MOST_MATCHES);
}

function named(atlas: Gazetteer, text: string): PlaceMatch[] {
  const key = nameKey(text);
  const isPronoun = key === "us" && !text.includes("US") && !/u\.s/i.test(text);
  if (isPronoun) return [];
  const matches = atlas.named(key);
  if (matches.length > 0 || !key.startsWith("the ")) return matches;
  // "The Algarve" and "the UK" take an article; "the best" is not the Dutch town of Best.
  return atlas
    .named(key.slice("the ".length))
    .filter((place) => place.kind !== "city" && place.well_known);
}

/** "Iceland's Ring Road", "Iceland ring road" and "the Ring Road in Iceland". Never a town. */
export function findRegionInArea(atlas: Gazetteer, text: string): PlaceMatch[] {
  const words = text.trim().split(/\s+/);
  const readings = words.slice(1, LONGEST_QUALIFIER_WORDS + 1).flatMap((_, index) => {
    const [head, tail] = [words.slice(0, index + 1).join(" "), words.slice(index + 1).join(" ")];
    return IN_AREA.test(tail)
      ? { name: head, area: tail.replace(IN_AREA, "") }
      : { name: tail, area: head.replace(POSSESSIVE, "") };
  });
  return readings.flatMap(({ name, area }) =>
    named(atlas, name)
      .filter(({ kind }) => kind === "region")
      .filter((region) => named(atlas, area).some((around) => contains(around, region))),
  );
}

/** "Paris, Texas", "Paris (France)", "Portland, OR, USA" and, with no comma, "Paris Texas". */
function qualified(atlas: Gazetteer, text: string): PlaceMatch[] {
  const [name = "", ...qualifiers] = text
    .split(QUALIFIER_SEPARATOR)
    .map((part) => part.trim())
    .filter(Boolean);
  if (qualifiers.length > 0) return within(atlas, named(atlas, name), qualifiers);

  const words = name.split(/\s+/);
  for (let count = 1; count < words.length && count <= LONGEST_QUALIFIER_WORDS; count++) {
    const qualifier = words.slice(-count).join(" ");
    if (couldBeWord(qualifier)) continue;
    const matches = within(atlas, named(atlas, words.slice(0, -count).join(" ")), [qualifier]);
    if (matches.length > 0) return matches;
  }
  return [];
}

function couldBeWord(qualifier: string): boolean {
  return WORD_LIKE_CODES.has(nameKey(qualifier)) && qualifier !== qualifier.toUpperCase();
}

function within(atlas: Gazetteer, places: PlaceMatch[], qualifiers: string[]): PlaceMatch[] {
  // What may be only a word can confirm the likeliest place, but never picks another.
  let candidates = qualifiers.some(couldBeWord) ? places.slice(0, 1) : places;
  for (const qualifier of qualifiers) {
    if (candidates.length === 0) break;
    candidates = candidates.filter(liesIn(atlas, qualifier));
  }
  return candidates;
}

/** Tells whether a place is in what the qualifier names: a code, a state or any larger area. */
function liesIn(atlas: Gazetteer, qualifier: string): (place: PlaceMatch) => boolean {
  const key = nameKey(qualifier);
  const areas = named(atlas, qualifier);
  return (place) => {
    if (place.kind === "country") return false;
    if (atlas.liesInCode(place, key.toUpperCase())) return true;
    if (place.region !== null && nameKey(place.region) === key) return true;
    return areas.some((area) => contains(area, place));
  };
}

/** A city never contains another, so "Kyoto, Osaka" stays a list of two places. */
function contains(area: PlaceMatch, place: PlaceMatch): boolean {
  if (area.country !== place.country || area.kind === "city") return false;
  if (area.kind === "country" || area.name === place.region) return true;
  return place.kind === "city" && distanceKm(area, place) <= SAME_AREA_KM;
}
