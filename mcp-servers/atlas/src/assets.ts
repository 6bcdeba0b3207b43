// The files that scripts/build.ts writes and the server reads.
import { readFileSync } from "node:fs";
import { Airport, CurrencyCode, IsoDate, Place } from "@tripmate/contracts";
import { z } from "zod";

export const ASSETS = new URL("../assets/atlas/", import.meta.url);

/** One line of places.jsonl. A place's id is the byte at which its line starts. */
export const PlaceRow = z.tuple([
  z.string().describe("name"),
  Place.shape.kind,
  z.string().describe("country"),
  z.string().nullable().describe("region"),
  z.number().describe("latitude"),
  z.number().describe("longitude"),
  z.int().describe("position in timeZones"),
  z.int().nullable().describe("population"),
  z.literal([0, 1]).describe("well known"),
]);
export type PlaceRow = z.infer<typeof PlaceRow>;

/** In names.tsv, whose lines are sorted: a name's key, then ids, best first. This marks an alias. */
export const ALIAS_MARK = "~";

export const PlaceTables = z.object({
  timeZones: z.array(z.string()),
  countries: z.record(
    z.string(),
    z.object({ name: z.string(), currency: CurrencyCode, cities: z.array(z.int()) }),
  ),
  /** Postal abbreviations: "OR" gives Oregon. */
  regionCodes: z.array(z.object({ code: z.string(), country: z.string(), region: z.string() })),
});
export type PlaceTables = z.infer<typeof PlaceTables>;

export const Airports = z.array(Airport.extend({ size: z.enum(["gateway", "large", "medium"]) }));
export type Airports = z.infer<typeof Airports>;

export const BuiltInRates = z.object({
  date: IsoDate,
  per_usd: z.record(CurrencyCode, z.number().positive()),
});
export type BuiltInRates = z.infer<typeof BuiltInRates>;

export const readAsset = (file: string): Buffer => readFileSync(new URL(file, ASSETS));

export function readJsonAsset<Data>(file: string, schema: z.ZodType<Data>): Data {
  return schema.parse(JSON.parse(readAsset(file).toString()));
}
