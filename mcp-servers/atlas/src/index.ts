import type { ATLAS_TOOLS, Place } from "@tripmate/contracts";
import type { Handlers } from "@tripmate/mcp-host";
import type { Env } from "@tripmate/platform";
import { hoursAhead } from "@tripmate/travel/calendar";
import { distanceKm } from "@tripmate/travel/geo";
import { findAirports } from "./airports.ts";
import { Airports, readJsonAsset } from "./assets.ts";
import { createLooseFinder } from "./find-loosely.ts";
import { findPlaces } from "./find-places.ts";
import { Gazetteer } from "./gazetteer.ts";
import { getHolidays } from "./holidays.ts";
import { createRates } from "./rates.ts";
import { loadWords } from "./words.ts";

/** The atlas's tools. They need the data that `npm run build` writes. */
export function createAtlasHandlers(env: Env): Handlers<typeof ATLAS_TOOLS> {
  const atlas = new Gazetteer();
  const airports = readJsonAsset("airports.json", Airports);
  const isEnglish = loadWords();
  const findLoosely = createLooseFinder(atlas, isEnglish);

  function likeliest(name: string): Place {
    const [match] = findPlaces(atlas, name);
    if (!match) throw new Error(`The atlas knows no place called ${JSON.stringify(name)}.`);
    const { matched, well_known, ...place } = match;
    return place;
  }

  return {
    find_places: ({ names, country, loosely }) => ({
      results: names.map((name) => ({
        name,
        matches: loosely ? findLoosely(name, country) : findPlaces(atlas, name, country),
        is_word: isEnglish(name),
      })),
    }),
    list_cities: ({ country, limit }) => ({ cities: atlas.citiesOf(country).slice(0, limit) }),
    find_airports: (point) => ({ airports: findAirports(airports, point) }),
    get_distance: (names) => {
      const from = likeliest(names.from);
      const to = likeliest(names.to);
      const today = new Date().toISOString().slice(0, 10);
      return {
        from,
        to,
        distance_km: Math.round(distanceKm(from, to)),
        hours_ahead: hoursAhead(from.time_zone, to.time_zone, today),
      };
    },
    get_holidays: getHolidays,
    get_exchange_rate: createRates(env),
  };
}
