import type { PlaceMatch } from "@tripmate/contracts";
import { readAsset } from "./assets.ts";
import { findPlaces, findRegionInArea, MOST_MATCHES } from "./find-places.ts";
import type { Gazetteer } from "./gazetteer.ts";
import { nameKey } from "./name-key.ts";
import { SortedLines } from "./sorted-lines.ts";
import { createSpeller } from "./spellings.ts";
import type { IsEnglish } from "./words.ts";

const VILLAGE_POPULATION = 5000;
const CITY_POPULATION = 100_000;
const CODE_LENGTH = 3;
const WORD_FOR_AIRPORT = / (?:international airport|international|intl|airport)$/;

type FindLoosely = (text: string, country?: string) => PlaceMatch[];

const isSamePlace = (a: PlaceMatch, b: PlaceMatch): boolean =>
  a.name === b.name && a.latitude === b.latitude && a.longitude === b.longitude;

/** Like `findPlaces`, and also reads airports, misspellings and "Italy's Amalfi Coast" where no well-known name fits. */
export function createLooseFinder(atlas: Gazetteer, isEnglish: IsEnglish): FindLoosely {
  const airportCities = new SortedLines(readAsset("airport-cities.tsv"));
  const nearSpellings = createSpeller();

  function byAirport(text: string, exact: PlaceMatch[]): PlaceMatch[] {
    const key = nameKey(text);
    // "Pau" is the town, and "PAU" the code.
    const isTownsName = exact.length > 0 && key.length === CODE_LENGTH && !/[A-Z]{3}/.test(text);
    if (isTownsName) return [];
    const ids = airportCities.find(key.replace(WORD_FOR_AIRPORT, "")) ?? [];
    return ids.map((id) => atlas.match(Number(id), "airport"));
  }

  function bySpelling(text: string, exact: PlaceMatch[]): PlaceMatch[] {
    if (isEnglish(text)) return [];
    return nearSpellings(nameKey(text))
      .filter(({ slips }) => exact.length === 0 || slips === 1)
      .map(({ id }) => atlas.match(id, "spelling"))
      .filter((near) => outranks(near, exact));
  }

  return (text, country) => {
    const exact = findPlaces(atlas, text, country);
    if (exact[0]?.well_known) return exact;
    const loose = [
      ...findRegionInArea(atlas, text),
      ...byAirport(text, exact),
      ...bySpelling(text, exact),
    ].filter((place) => country === undefined || place.country === country);
    return [...loose, ...exact]
      .filter((place, at, all) => all.findIndex((other) => isSamePlace(place, other)) === at)
      .slice(0, MOST_MATCHES);
  };
}

/** Whether a near spelling is likelier to be meant than the places that are spelt just so. */
function outranks(near: PlaceMatch, exact: PlaceMatch[]): boolean {
  const [best] = exact;
  if (!best) return true;
  if (!near.well_known) return false;
  if (best.matched === "alias") return true;
  if (best.kind !== "city") return false;
  // "Edinburg" is a town in Texas, and also on record as a name for Edinburgh.
  const isOnRecord = exact.some((place) => isSamePlace(place, near));
  return (best.population ?? 0) < (isOnRecord ? CITY_POPULATION : VILLAGE_POPULATION);
}
