// Applies our own lists: what travellers call a town, and places that are not towns at all.
import { CountryCode } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { z } from "zod";
import { nameKey } from "../src/name-key.ts";
import { WELL_KNOWN_WEIGHT, type Entry, type Town } from "./entry.ts";
import { readOwnList } from "./inputs.ts";

/** Further than this from a town of its country, a listed place is taken for a typing mistake. */
const REMOTEST_KM = 450;

/** "New York = NYC = Big Apple": the name to show, then its aliases. */
const Names = z
  .string()
  .transform((cell) => cell.split("=").map((name) => name.trim()))
  .pipe(z.tuple([z.string().min(1)], z.string().min(1)));
const Degrees = z.string().min(1).transform(Number).pipe(z.number());

/** Renames and promotes, in place, the largest town of its country that has a listed name. */
export function promoteTowns(townsByCountry: Map<string, Town[]>): void {
  const rows = readOwnList("towns.txt", z.tuple([CountryCode], Names));
  const missing: string[] = [];
  for (const [country, ...listed] of rows) {
    const towns = (townsByCountry.get(country) ?? []).map((town) => ({
      town,
      key: nameKey(town.name),
    }));
    for (const [name, ...aliases] of listed) {
      const keys = [name, ...aliases].map(nameKey);
      const town = towns.find(({ key }) => keys.includes(key))?.town;
      if (!town) {
        missing.push(`${name} (${country})`);
        continue;
      }
      const weight = town.weight + WELL_KNOWN_WEIGHT;
      town.aliases.push(...aliases.map((alias) => ({ name: alias, weight })));
      Object.assign(town, { name, weight, wellKnown: true });
    }
  }
  if (missing.length > 0) throw new Error(`towns.txt: GeoNames has no ${missing.join(", ")}`);
}

/** Each takes its time zone and its state from the nearest town. */
export function readDestinations(townsByCountry: Map<string, Town[]>): Entry[] {
  const Row = z.tuple([CountryCode, z.enum(["city", "region"]), Degrees, Degrees, Names]);
  return readOwnList("destinations.txt", Row).map((row) => {
    const [country, kind, latitude, longitude, [name, ...aliases]] = row;
    const km = (town: Town): number => distanceKm(town, { latitude, longitude });
    const nearest = (townsByCountry.get(country) ?? []).reduce((a, b) => (km(a) <= km(b) ? a : b));
    if (km(nearest) > REMOTEST_KM) {
      throw new Error(`destinations.txt: ${name} is not in ${country}`);
    }
    return {
      name,
      kind,
      country,
      region: nearest.region,
      latitude,
      longitude,
      timeZone: nearest.timeZone,
      population: null,
      wellKnown: true,
      weight: WELL_KNOWN_WEIGHT,
      aliases: aliases.map((alias) => ({ name: alias, weight: WELL_KNOWN_WEIGHT })),
    };
  });
}
