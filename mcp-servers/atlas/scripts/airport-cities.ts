// Decides which place travellers mean by an airport's code or name.
import { CountryCode } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { z } from "zod";
import { nameKey } from "../src/name-key.ts";
import type { ListedAirport } from "./airports.ts";
import { groupBy, isProminent, type Entry } from "./entry.ts";
import { readOwnList } from "./inputs.ts";

/** How far an airport may lie from a place that it is named after. */
const NAMED_AFTER_KM = 100;
const OUTSKIRTS_KM = 40;

const namesOf = (entry: Entry): string[] => [entry.name, ...entry.aliases.map(({ name }) => name)];
const holds = (text: string, name: string): boolean => ` ${text} `.includes(` ${nameKey(name)} `);

/** `places` are those of the airport's country, likeliest first. */
function cityOf(airport: ListedAirport, places: Entry[]): Entry | undefined {
  const near = places.filter(
    (place) =>
      Math.abs(place.latitude - airport.latitude) < 1 &&
      distanceKm(place, airport) <= NAMED_AFTER_KM,
  );
  const [title, municipality] = [nameKey(airport.name), nameKey(airport.municipality ?? "")];
  const inTitle = near.filter(({ name }) => holds(title, name));
  const inAddress = near.filter((place) =>
    namesOf(place).some((name) => holds(municipality, name)),
  );
  const inBoth = inAddress.filter((place) => inTitle.includes(place));
  const towns = (list: Entry[]): Entry[] => list.filter(({ kind }) => kind === "city");
  const named = [...towns(inBoth), ...towns(inAddress), ...inTitle, ...inAddress];
  return (
    named.find(isProminent) ??
    named[0] ??
    near.find((place) => distanceKm(place, airport) <= OUTSKIRTS_KM)
  );
}

/** The text of airport-cities.tsv: a code's or a name's key, then the id of its place. */
export function indexAirportCities(
  airports: ListedAirport[],
  entries: Entry[],
  idOf: (entry: Entry) => number,
): string {
  const likeliestFirst = entries
    .filter(({ kind }) => kind !== "country")
    .sort((a, b) => b.weight - a.weight);
  const byCountry = groupBy(likeliestFirst, ({ country }) => country);
  const cities = new Map<string, Entry>();

  for (const airport of airports) {
    const city = cityOf(airport, byCountry.get(airport.country) ?? []);
    if (city) cities.set(nameKey(airport.iata), city);
  }

  const Row = z.tuple([CountryCode, z.string(), z.string()], z.string());
  for (const [country, place, codes, ...names] of readOwnList("airport-names.txt", Row)) {
    const city = byCountry.get(country)?.find(({ name }) => name === place);
    if (!city) throw new Error(`airport-names.txt: the atlas has no ${place} (${country})`);
    const withCity = names.map((name) => `${place} ${name}`);
    for (const name of [...codes.split(" "), ...names, ...withCity]) {
      cities.set(nameKey(name), city);
    }
  }

  return [...cities]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, city]) => `${key}\t${idOf(city)}\n`)
    .join("");
}
