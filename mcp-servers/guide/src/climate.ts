import type { WeatherReport } from "@tripmate/contracts";
import { BUILT_IN, type Destination } from "./destinations.ts";

/** Each word holds below its figure. */
type Scale = [limit: number, word: string][];

const WARMTH: Scale = [
  [1, "Freezing"],
  [10, "Cold"],
  [17, "Cool"],
  [23, "Mild"],
  [30, "Warm"],
  [37, "Hot"],
  [Infinity, "Very hot"],
];
const WETNESS: Scale = [
  [25, "and dry"],
  [60, "and mostly dry"],
  [130, "with some wet days"],
  [250, "and often wet"],
  [Infinity, "and very wet"],
];

const wordFor = (scale: Scale, value: number): string | undefined =>
  scale.find(([limit]) => value < limit)?.[1];

export function typicalWeather(
  place: string,
  climate: Destination["climate"],
  month: number,
): WeatherReport {
  // The data's schema guarantees twelve of each.
  const inMonth = (figures: number[]): number => figures[month - 1] ?? NaN;
  const [high, rain] = [inMonth(climate.high), inMonth(climate.rain)];
  return {
    place,
    kind: "typical",
    date: null,
    month,
    summary: [wordFor(WARMTH, high), wordFor(WETNESS, rain)].join(" "),
    high_c: high,
    low_c: inMonth(climate.low),
    rain_mm: rain,
    source: BUILT_IN,
  };
}
