import type { WeatherReport } from "@tripmate/contracts";
import { addDays, datesFrom } from "@tripmate/travel/calendar";
import { listed } from "@tripmate/travel/render/text";
import { coversDate } from "@tripmate/travel/weather";
import type { Trip } from "./trip.ts";

const WET_DAY_MM = 3;
const WET_MONTH_MM = 100;

/** The reports for the days spent at each stop, and a gap for a stop whose days outrun them. */
export function weatherOnRoute({ brief, findings }: Trip) {
  const found = findings.weather_agent?.reports ?? [];
  const start = brief.start_date;
  const byStop = brief.stops.map(({ place, first_day, days }) => {
    const here = found.filter((report) => report.place === place.name);
    if (!start) return { place: place.name, reports: here, uncovered: false };
    const dates = datesFrom(addDays(start, first_day - 1), days);
    const reports = here.filter((report) => dates.some((date) => coversDate(report, date)));
    const missed = dates.some((date) => !reports.some((report) => coversDate(report, date)));
    return { place: place.name, reports, uncovered: here.length > 0 && missed };
  });
  const uncovered = byStop.filter((stop) => stop.uncovered).map(({ place }) => place);
  return {
    reports: [...new Set(byStop.flatMap(({ reports }) => reports))],
    gaps: uncovered.length > 0 ? [`Some days in ${listed(uncovered)} have no weather report.`] : [],
  };
}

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
