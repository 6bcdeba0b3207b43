import { z } from "zod";
import {
  Airport,
  Coordinates,
  CountryCode,
  CurrencyCode,
  Gaps,
  IsoDate,
  Place,
  Source,
} from "../basics.ts";
import { Holiday } from "../findings.ts";
import { DAY, type ToolContracts } from "./contract.ts";

export const PlaceMatch = Place.extend({
  /**
   * Whether the text was the place's own name or another name for it ("Bombay", "NYC"). Only with
   * `loosely` can it be one of its airports ("JFK") or a misspelling ("Barcalona").
   */
  matched: z.enum(["name", "alias", "airport", "spelling"]),
  /** True for countries, capitals, large cities and much-visited places, however small. */
  well_known: z.boolean().optional(),
});
export type PlaceMatch = z.infer<typeof PlaceMatch>;

export const ATLAS_TOOLS = {
  find_places: {
    server: "atlas",
    description:
      "Look up cities, regions and countries by name, in any letter case: " +
      '"Bombay", "Paris, Texas". Each name gets its matches, likeliest first.',
    input: z.object({
      names: z.array(z.string().max(200)).max(500),
      country: CountryCode.optional(),
      loosely: z
        .boolean()
        .optional()
        .describe("Also read airport codes, airport names and close misspellings."),
    }),
    output: z.object({
      results: z.array(
        z.object({
          name: z.string(),
          matches: z.array(PlaceMatch),
          /** Whether the name is made only of English words, as "Nice" and "Central Park" are. */
          is_word: z.boolean().optional(),
        }),
      ),
    }),
    cacheSeconds: 0,
  },
  list_cities: {
    server: "atlas",
    description: "A country's capital, then its largest cities.",
    input: z.object({ country: CountryCode, limit: z.int().min(1).max(20).default(5) }),
    output: z.object({ cities: z.array(Place) }),
    cacheSeconds: 0,
  },
  find_airports: {
    server: "atlas",
    description: "Airports with scheduled flights that serve a point, the main gateway first.",
    input: Coordinates.extend({ country: CountryCode.optional() }),
    output: z.object({ airports: z.array(Airport.extend({ distance_km: z.number() })) }),
    cacheSeconds: 0,
  },
  get_distance: {
    server: "atlas",
    description: "The great-circle distance and the time difference between two named places.",
    input: z.object({ from: z.string().max(200), to: z.string().max(200) }),
    output: z.object({ from: Place, to: Place, distance_km: z.number(), hours_ahead: z.number() }),
    cacheSeconds: 0,
  },
  get_holidays: {
    server: "atlas",
    description: "Public holidays between two dates. `known` is false when there is no data.",
    input: z.object({ country: CountryCode, start_date: IsoDate, end_date: IsoDate }),
    output: z.object({ known: z.boolean(), holidays: z.array(Holiday) }),
    cacheSeconds: DAY,
  },
  get_exchange_rate: {
    server: "atlas",
    description: "How many units of `to` one unit of `from` buys.",
    input: z.object({ from: CurrencyCode, to: CurrencyCode }),
    output: z.object({
      rate: z.number(),
      date: IsoDate,
      source: Source,
      gaps: Gaps,
    }),
    cacheSeconds: DAY,
  },
} satisfies ToolContracts;
