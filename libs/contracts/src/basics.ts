import { z } from "zod";

export const IsoDate = z.iso.date();
export const CountryCode = z.string().regex(/^[A-Z]{2}$/, "must be an ISO 3166 code such as JP");
export const CurrencyCode = z.string().regex(/^[A-Z]{3}$/, "must be an ISO 4217 code such as EUR");

/** In major units. */
export const Money = z.object({ amount: z.number(), currency: CurrencyCode });
export type Money = z.infer<typeof Money>;

/** Where a fact came from: a service asked for this trip, bundled data, or an approximation. */
export const Source = z.object({
  kind: z.enum(["live", "built-in", "estimate"]),
  name: z.string(),
  url: z.string().nullable(),
});
export type Source = z.infer<typeof Source>;

export const Coordinates = z.object({ latitude: z.number(), longitude: z.number() });
export type Coordinates = z.infer<typeof Coordinates>;

/** A place that the atlas knows. A country's coordinates are its capital's. */
export const Place = Coordinates.extend({
  name: z.string(),
  kind: z.enum(["city", "region", "country"]),
  country: CountryCode,
  country_name: z.string(),
  region: z.string().nullable(),
  time_zone: z.string(),
  currency: CurrencyCode,
  population: z.number().nullable(),
});
export type Place = z.infer<typeof Place>;

export const Airport = Coordinates.extend({
  iata: z.string(),
  name: z.string(),
  country: CountryCode,
});
export type Airport = z.infer<typeof Airport>;

/** A sentence for each thing that could not be found out, in words for the plan's reader. */
export const Gaps = z.array(z.string());

export const Check = z.object({ name: z.string(), passed: z.boolean(), detail: z.string() });
export type Check = z.infer<typeof Check>;
