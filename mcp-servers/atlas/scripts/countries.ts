import { CountryCode } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { z } from "zod";
import { nameKey } from "../src/name-key.ts";
import type { Entry, Town } from "./entry.ts";
import { readOwnList, readPackageJson, type IsPlainEnglish } from "./inputs.ts";

const COUNTRY_WEIGHT = 1e9;
/** Below a large city's own name: "Granada" is also Spanish for Grenada. */
const TRANSLATION_WEIGHT = 100_000;
/** Here the city outranks the country, so that a trip has one stop and not a tour of suburbs. */
const CITY_STATES = new Set(["SG", "HK", "MO", "MC", "VA", "GI"]);
const MOST_CITIES = 20;
const SUBURB_KM = 30;

const Names = z.object({ common: z.string(), official: z.string() });
const WorldCountries = z.array(
  z.object({
    cca2: CountryCode,
    name: Names.extend({ native: z.record(z.string(), Names) }),
    translations: z.record(z.string(), Names),
    capital: z.array(z.string()),
  }),
);
/** From a second package, because the first one's currencies are out of date. */
const Currencies = z.record(z.string(), z.object({ currency: z.array(z.string()) }));

export interface Country {
  entry: Entry;
  currency: string;
  /** The capital, then the largest cities. */
  cities: Town[];
}

/** Every country and territory that has a town and a currency. */
export function readCountries(
  townsByCountry: Map<string, Town[]>,
  isPlainEnglish: IsPlainEnglish,
): Country[] {
  const currencies = readPackageJson("countries-list/countries.min.json", Currencies);
  const ownNames = new Map(
    readOwnList("countries.txt", z.tuple([CountryCode], z.string())).map(([code, ...names]) => [
      code,
      names,
    ]),
  );

  return readPackageJson("world-countries/countries.json", WorldCountries).flatMap((source) => {
    const { cca2: country, name: english } = source;
    const towns = townsByCountry.get(country) ?? [];
    const capitalKeys = source.capital.map(nameKey);
    const capital =
      towns.find((town) => town.isCapital) ??
      towns.find((town) => capitalKeys.includes(nameKey(town.name))) ??
      towns[0];
    const currency = currencies[country]?.currency[0];
    if (!capital || !currency) return [];

    const [name = english.common, ...aliases] = ownNames.get(country) ?? [];
    const weight = CITY_STATES.has(country) ? capital.weight - 1 : COUNTRY_WEIGHT;
    const translations = Object.values({ ...source.translations, ...english.native })
      .map(({ common }) => common)
      .filter((translation) => !isPlainEnglish(translation));
    const entry: Entry = {
      name,
      kind: "country",
      country,
      region: null,
      latitude: capital.latitude,
      longitude: capital.longitude,
      timeZone: capital.timeZone,
      population: null,
      wellKnown: true,
      weight,
      aliases: [
        ...[english.common, english.official, ...aliases].map((alias) => ({ name: alias, weight })),
        ...translations.map((alias) => ({ name: alias, weight: TRANSLATION_WEIGHT })),
      ],
    };
    return [{ entry, currency, cities: mainCities(capital, towns) }];
  });
}

function mainCities(capital: Town, towns: Town[]): Town[] {
  const cities = [capital];
  for (const town of towns) {
    if (cities.length === MOST_CITIES) break;
    const standsApart = cities.every((city) => distanceKm(city, town) > SUBURB_KM);
    if (standsApart && !town.isDistrict) cities.push(town);
  }
  return cities;
}
