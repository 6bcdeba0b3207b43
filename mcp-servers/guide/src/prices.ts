import { CountryCode, type DailyPrices, type PricesByStyle } from "@tripmate/contracts";
import { z } from "zod";
import { decimal, readRecords, single, spaced, text } from "./records.ts";

const daily = single(spaced(z.tuple([decimal, decimal, decimal, decimal]))).transform(
  ([room, food, transport, activities]): DailyPrices => ({ room, food, transport, activities }),
);

const PriceLevel = z.strictObject({
  heading: single(text),
  budget: daily,
  "mid-range": daily,
  luxury: daily,
  countries: z.array(z.tuple([spaced(z.array(CountryCode))])),
});

/** Daily US dollars by country code. */
export function loadPrices(): Map<string, PricesByStyle> {
  const levels = readRecords("price-levels.txt", PriceLevel);
  return new Map(
    levels.flatMap(({ heading, countries, ...prices }) =>
      countries.flat(2).map((country) => [country, prices] as const),
    ),
  );
}

export function scalePrices(prices: PricesByStyle, factor: number): PricesByStyle {
  const scale = ({ room, food, transport, activities }: DailyPrices): DailyPrices => ({
    room: Math.round(room * factor),
    food: Math.round(food * factor),
    transport: Math.round(transport * factor),
    activities: Math.round(activities * factor),
  });
  return {
    budget: scale(prices.budget),
    "mid-range": scale(prices["mid-range"]),
    luxury: scale(prices.luxury),
  };
}
