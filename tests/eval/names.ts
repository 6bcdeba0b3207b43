// When a row's name and a run's name mean the same place or sight.
import type { Coordinates, PlaceMatch } from "@tripmate/contracts";
import { findPlaces } from "@tripmate/mcp-atlas/find-places";
import { Gazetteer } from "@tripmate/mcp-atlas/gazetteer";
import { distanceKm } from "@tripmate/travel/geo";
import { fold } from "@tripmate/travel/parse/text";

let atlas: Gazetteer | undefined;
const placesNamed = (name: string): PlaceMatch[] => findPlaces((atlas ??= new Gazetteer()), name);

/** One may be the other's first words ("Frankfurt"), or another name for it ("Köln"). */
export function samePlace(one: string, other: string): boolean {
  const [a, b] = [`${fold(one)} `, `${fold(other)} `];
  if (a.startsWith(b) || b.startsWith(a)) return true;
  const [[first], [second]] = [placesNamed(one), placesNamed(other)];
  if (!first || !second) return false;
  return first.name === second.name && distanceKm(first, second) === 0;
}

export function sameOrigin(expected: string | null, got: string | null): boolean {
  return expected === null || got === null ? expected === got : samePlace(expected, got);
}

export function samePlacesInOrder(expected: string[], got: string[]): boolean {
  const matchesAt = (name: string, at: number): boolean => samePlace(name, got[at] ?? "");
  return expected.length === got.length && expected.every(matchesAt);
}

export function samePlacesInAnyOrder(expected: string[], got: string[]): boolean {
  const covers = (some: string[], others: string[]) =>
    others.every((other) => some.some((name) => samePlace(name, other)));
  return expected.length === got.length && covers(expected, got) && covers(got, expected);
}

/** Whether a plan's stop lies in the country or region of this name. */
export function liesIn(stop: Coordinates & { name: string }, areaName: string): boolean {
  const [area] = placesNamed(areaName);
  const [place] = placesNamed(stop.name).sort((a, b) => distanceKm(a, stop) - distanceKm(b, stop));
  if (!area || area.kind === "city" || area.country !== place?.country) return false;
  return area.kind === "country" || area.name === place.region;
}

/** Either may hold the other, as whole words: "Louvre" and "the Louvre Museum". */
export function sameSight(one: string, other: string): boolean {
  const [a, b] = [` ${fold(one)} `, ` ${fold(other)} `];
  return a.includes(b) || b.includes(a);
}
