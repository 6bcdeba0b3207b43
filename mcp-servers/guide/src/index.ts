import type { GUIDE_TOOLS } from "@tripmate/contracts";
import type { Handlers } from "@tripmate/mcp-host";
import type { Env } from "@tripmate/platform";
import { typicalWeather } from "./climate.ts";
import { indexCountries } from "./countries.ts";
import { BUILT_IN, loadDestinations, mostDaysAt, type Destination } from "./destinations.ts";
import { keyOf } from "./names.ts";
import { loadPrices, scalePrices } from "./prices.ts";
import { loadRoutes } from "./routes.ts";
import { indexSights } from "./sight-index.ts";
import { mergeSights } from "./sights.ts";
import { mergeStays } from "./stays.ts";
import { rankDestinations } from "./suggest.ts";
import { findDestination, normalizeWhere, type Where } from "./where.ts";
import { createWikivoyage } from "./wikivoyage/index.ts";
import type { Lookup } from "./wikivoyage/lookups.ts";

const ALL_MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);

export function createGuideHandlers(env: Env): Handlers<typeof GUIDE_TOOLS> {
  const destinations = loadDestinations();
  const routes = loadRoutes(destinations);
  const prices = loadPrices();
  const countryNamed = indexCountries(prices.keys());
  const sightsNamed = indexSights(destinations);
  const lookUp = createWikivoyage(env, countryNamed);

  const builtIn = (where: Where): Destination | undefined =>
    findDestination(destinations, normalizeWhere(where, countryNamed));

  async function consultSources(
    where: Where,
  ): Promise<Lookup & { known: Destination | undefined }> {
    const known = builtIn(where);
    const exactly = known && { place: known.page, country: known.country, near: known.at };
    return { known, ...(await lookUp(exactly ?? normalizeWhere(where, countryNamed))) };
  }

  function firstStopIn(countryName: string): Destination | undefined {
    const country = countryNamed(countryName);
    return country === undefined ? undefined : rankDestinations(destinations, { country })[0];
  }

  return {
    async get_sights(where) {
      const { known, article, gaps } = await consultSources(where);
      const sights = mergeSights(known, article);
      const tips = [...(known?.tips ?? []), ...(article?.tips ?? [])];
      if (sights.length > 0) return { sights, tips, gaps };
      return { sights, tips, gaps: [...gaps, nothingOn("what to see", where)] };
    },

    find_sights: ({ names }) => ({
      results: names.map((name) => ({ name, sights: sightsNamed(name) })),
    }),

    async get_stays({ style = "mid-range", ...where }) {
      const { known, article, gaps } = await consultSources(where);
      const stays = mergeStays(where.place, style, known, article);
      if (stays.length > 0) return { stays, gaps };
      return { stays, gaps: [...gaps, nothingOn("where to stay", where)] };
    },

    get_climate({ months, ...where }) {
      const exact = builtIn(where);
      const known = exact ?? firstStopIn(where.place);
      if (!known) return { reports: [] };
      // A whole country has no one climate, so the report names the city that stands for it.
      const place = exact ? where.place : known.name;
      const wanted = months?.length ? [...new Set(months)] : ALL_MONTHS;
      return { reports: wanted.map((month) => typicalWeather(place, known.climate, month)) };
    },

    get_price_level({ country, place = "" }) {
      const level = prices.get(country);
      if (!level) throw new Error(`${country} is not an ISO 3166 country code.`);
      const factor = builtIn({ place, country })?.priceFactor ?? 1;
      return { usd: scalePrices(level, factor), source: BUILT_IN };
    },

    get_route({ name, country }) {
      const named = routes.filter((route) => keyOf(route.name) === keyOf(name));
      return { route: named.find((route) => route.country === (country ?? route.country)) ?? null };
    },

    suggest_destinations({ limit, ...wanted }) {
      const best = rankDestinations(destinations, wanted).slice(0, limit);
      return {
        destinations: best.map((destination) => ({
          name: destination.name,
          country: destination.country,
          ...destination.at,
          why: destination.why,
          ideal_days: destination.idealDays,
          most_days: mostDaysAt(destination),
          best_months: destination.bestMonths,
          source: BUILT_IN,
        })),
      };
    },
  };
}

const nothingOn = (subject: string, { place }: Where): string =>
  `The guide has nothing on ${subject} in ${place.trim()}.`;
