import { z } from "zod";
import type { PlaceTables } from "../src/assets.ts";
import { nameKey } from "../src/name-key.ts";
import { groupBy, type Entry, type Town } from "./entry.ts";
import { readOwnList, type IsPlainEnglish } from "./inputs.ts";

/** Countries whose states people name as readily as their cities. */
const WELL_KNOWN_STATES = new Set(["US", "CA", "AU", "IN"]);
const WELL_KNOWN_STATE_WEIGHT = 500_000;
/** A region is named less often than a city with as many people. */
const REGION_DISCOUNT = 10;
const NAMESAKE_POPULATION = 20_000;

/** States and provinces, each placed at its largest town. `towns` come largest first. */
export function deriveRegions(towns: Town[], isPlainEnglish: IsPlainEnglish): Entry[] {
  return [...groupBy(towns, (town) => town.regionCode).values()].flatMap((members): Entry[] => {
    const [largest] = members;
    if (!largest?.region) return [];
    const { region: name, country, latitude, longitude, timeZone } = largest;
    const wellKnown = WELL_KNOWN_STATES.has(country);
    if (!wellKnown && isPlainEnglish(name)) return [];

    // "Kyoto" and "Lisbon" mean the city, not the province around it.
    const key = nameKey(name);
    const mainTowns = members.filter(
      (town) => town === largest || (!wellKnown && town.weight >= NAMESAKE_POPULATION),
    );
    if (mainTowns.some((town) => nameKey(town.name) === key)) return [];

    const people = members.reduce((sum, town) => sum + (town.population ?? 0), 0);
    const weight = Math.max(people / REGION_DISCOUNT, wellKnown ? WELL_KNOWN_STATE_WEIGHT : 0);
    const at = { country, latitude, longitude, timeZone };
    return [
      {
        name,
        kind: "region",
        ...at,
        region: null,
        population: null,
        wellKnown,
        weight,
        aliases: [],
      },
    ];
  });
}

/** GeoNames codes the states of the USA by their postal abbreviations; others are our list. */
export function regionCodes(towns: Town[]): PlaceTables["regionCodes"] {
  const american = new Map(
    towns.filter((town) => town.country === "US").map((town) => [town.regionCode, town.region]),
  );
  const listed = readOwnList("region-codes.txt", z.tuple([z.string(), z.string(), z.string()]));
  return [
    ...[...american].flatMap(([code, region]) =>
      region ? [{ code: code.slice("US.".length), country: "US", region }] : [],
    ),
    ...listed.map(([country, code, region]) => ({ code, country, region })),
  ];
}
