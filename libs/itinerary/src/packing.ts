import type { WeatherReport } from "@tripmate/contracts";

const WET_DAY_MM = 3;
const WET_MONTH_MM = 100;

export function packingAdvice(reports: readonly WeatherReport[]): string | null {
  const highs = reports.flatMap(({ high_c }) => high_c ?? []);
  const lows = reports.flatMap(({ low_c, high_c }) => low_c ?? high_c ?? []);
  if (highs.length === 0) return null;
  const [low, high] = [Math.round(Math.min(...lows)), Math.round(Math.max(...highs))];
  const wet = reports.some(
    ({ rain_mm, date }) => (rain_mm ?? 0) >= (date ? WET_DAY_MM : WET_MONTH_MM),
  );
  const things = [
    ...(low <= 3 ? ["a warm coat, hat and gloves"] : []),
    ...(low > 3 && low <= 14 ? ["layers and a jacket"] : []),
    ...(high >= 25 ? ["light clothes and sun protection"] : []),
    ...(wet ? ["a raincoat or umbrella"] : []),
    "shoes for walking",
  ];
  return `Pack for ${low} to ${high} °C: ${things.join("; ")}.`;
}
