import { Coordinates, IsoDate } from "@tripmate/contracts";
import { z } from "zod";

/** Open-Meteo leaves out what is empty, `results` included. */
export const Geocoding = z.object({
  results: z.array(Coordinates.extend({ country_code: z.string().optional() })).default([]),
});

export const Current = z.object({
  current: z.object({
    time: z
      .string()
      .transform((time) => time.slice(0, 10))
      .pipe(IsoDate),
    temperature_2m: z.number(),
    weather_code: z.number().nullish(),
  }),
});

const Column = z.array(z.number().nullable());

/** Turns the parallel columns into days, leaving out days that have no temperatures. */
export const Days = z
  .object({
    daily: z.object({
      time: z.array(IsoDate),
      temperature_2m_max: Column,
      temperature_2m_min: Column,
      precipitation_sum: Column.default([]),
      precipitation_probability_max: Column.default([]),
      weather_code: Column.default([]),
    }),
  })
  .transform(({ daily }) =>
    daily.time.flatMap((date, row) => {
      const high = daily.temperature_2m_max[row] ?? null;
      const low = daily.temperature_2m_min[row] ?? null;
      if (high === null || low === null) return [];
      const rain = daily.precipitation_sum[row] ?? null;
      const chance = daily.precipitation_probability_max[row] ?? null;
      return [{ date, high, low, rain, chance, code: daily.weather_code[row] ?? null }];
    }),
  );
export type Day = z.output<typeof Days>[number];
