import { z } from "zod";
import { Coordinates, CountryCode, Gaps, Source } from "../basics.ts";
import { PricesByStyle, Sight, StayOption, WeatherReport } from "../findings.ts";
import { TravelStyle } from "../terms.ts";
import { Tour } from "../trip.ts";
import { DAY, type ToolContracts } from "./contract.ts";

const Where = z.object({
  place: z.string().min(1).max(100),
  country: CountryCode.optional(),
  near: Coordinates.optional().describe("Tells apart places of one name, and saves look-ups."),
});
const Month = z.int().min(1).max(12);

export const GUIDE_TOOLS = {
  get_sights: {
    server: "guide",
    description: "What to see and do in a city or region, best first, with practical tips.",
    input: Where,
    output: z.object({ sights: z.array(Sight), tips: z.array(z.string()), gaps: Gaps }),
    cacheSeconds: 7 * DAY,
  },
  find_sights: {
    server: "guide",
    description:
      'Which destination a famous sight belongs to, by its whole or short name: "the Louvre", ' +
      '"Uffizi". Each name gets its matches, the most visited destination first.',
    input: z.object({ names: z.array(z.string().max(200)).max(500) }),
    output: z.object({
      results: z.array(
        z.object({
          name: z.string(),
          sights: z.array(
            z.object({
              name: z.string(),
              /** The guide's destination. The country and coordinates are also its own. */
              town: z.string(),
              country: CountryCode,
              ...Coordinates.shape,
            }),
          ),
        }),
      ),
    }),
    cacheSeconds: 0,
  },
  get_stays: {
    server: "guide",
    description: "Hotels and neighbourhoods to stay in, those that suit the style first.",
    input: Where.extend({ style: TravelStyle.optional() }),
    output: z.object({ stays: z.array(StayOption), gaps: Gaps }),
    cacheSeconds: 7 * DAY,
  },
  get_climate: {
    server: "guide",
    description: "Typical weather by month: the months given, or all twelve. Empty if unknown.",
    input: Where.extend({ months: z.array(Month).max(12).optional() }),
    output: z.object({ reports: z.array(WeatherReport) }),
    cacheSeconds: 0,
  },
  get_price_level: {
    server: "guide",
    description: "Estimated daily costs in US dollars for a country, or for a place in it.",
    input: z.object({ country: CountryCode, place: z.string().max(100).optional() }),
    output: z.object({ usd: PricesByStyle, source: Source }),
    cacheSeconds: 0,
  },
  get_route: {
    server: "guide",
    description:
      "The stops of a touring route, in order, by the name that the atlas shows for it: " +
      '"Golden Triangle", "Amalfi Coast". Null for any other place.',
    input: z.object({ name: z.string().min(1).max(100), country: CountryCode.optional() }),
    output: z.object({
      route: Tour.omit({ gateway: true })
        .extend({
          country: CountryCode,
          usual_days: z.int(),
          fewest_days: z.int(),
          stops: z.array(
            z.object({
              name: z.string(),
              country: CountryCode,
              ...Coordinates.shape,
              nights: z.int(),
              from_days: z.int().describe("A shorter trip gives this stop up"),
            }),
          ),
          source: Source,
        })
        .nullable(),
    }),
    cacheSeconds: 0,
  },
  suggest_destinations: {
    server: "guide",
    description:
      "Much-visited destinations, best first: those of a country, or those that suit a month " +
      "and interests such as beach, food, history or hiking.",
    input: z.object({
      country: CountryCode.optional(),
      month: Month.optional(),
      interests: z.array(z.string().max(100)).max(20).optional(),
      limit: z.int().min(1).max(100).default(5),
    }),
    output: z.object({
      destinations: z.array(
        z.object({
          name: z.string(),
          country: CountryCode,
          ...Coordinates.shape,
          why: z.string(),
          ideal_days: z.int(),
          most_days: z.int().optional().describe("How many days its sights can fill"),
          best_months: z.array(Month),
          source: Source,
        }),
      ),
    }),
    cacheSeconds: 0,
  },
} satisfies ToolContracts;
