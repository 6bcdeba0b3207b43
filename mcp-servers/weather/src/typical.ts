import type { Coordinates, Source } from "@tripmate/contracts";
import type { SourceResult } from "@tripmate/mcp-host";
import { addDays, daysBetween } from "@tripmate/travel/calendar";
import type { Day } from "./open-meteo-replies.ts";
import type { DailySource, Conditions } from "./provider.ts";
import { roundToTenth } from "./readings.ts";

const YEARS = 5;
/** Days on either side that count towards a date, so that one past storm does not set its figure. */
const MARGIN_DAYS = 3;
const ARCHIVE_LAG_DAYS = 7;
const DAYS_PER_YEAR = 365.25;
const WET_DAY_MM = 1;

type Archive = (
  at: Coordinates,
  range: { start_date: string; end_date: string },
  signal: AbortSignal,
) => Promise<SourceResult<Day[]>>;

/** Averages the same time of year over the latest years that the archive holds. */
export function typicalWeather(credit: Source, archive: Archive): DailySource {
  const source: Source = {
    ...credit,
    kind: "estimate",
    name: `${credit.name}, averaged over ${YEARS} past years`,
  };

  return async ({ at, dates, today }, signal) => {
    const [first] = dates;
    const last = dates.at(-1);
    if (!first || !last) return { ok: true, data: [] };
    const daysTooLate = daysBetween(today, last) + MARGIN_DAYS + ARCHIVE_LAG_DAYS;
    const fewestYears = Math.max(1, Math.ceil(daysTooLate / DAYS_PER_YEAR));

    // A request for each year, since Open-Meteo counts a long range as many calls.
    const pastDays: Day[] = [];
    for (let years = fewestYears; years < fewestYears + YEARS; years++) {
      const shift = Math.round(years * DAYS_PER_YEAR);
      const range = {
        start_date: addDays(first, -shift - MARGIN_DAYS),
        end_date: addDays(last, -shift + MARGIN_DAYS),
      };
      const reply = await archive(at, range, signal);
      if (!reply.ok) return reply;
      pastDays.push(...reply.data.map((day) => ({ ...day, date: addDays(day.date, shift) })));
    }

    const data = dates.flatMap((date) => {
      const [from, to] = [addDays(date, -MARGIN_DAYS), addDays(date, MARGIN_DAYS)];
      const samples = pastDays.filter((day) => day.date >= from && day.date <= to);
      return samples.length > 0 ? [{ ...average(samples), date, source }] : [];
    });
    return { ok: true, data };
  };
}

const mean = (values: number[]): number =>
  roundToTenth(values.reduce((sum, value) => sum + value, 0) / values.length);

function average(samples: Day[]): Omit<Conditions, "date" | "source"> {
  const rain = samples.flatMap((day) => day.rain ?? []);
  return {
    kind: "typical",
    summary: `Typical for the time of year, not a forecast${describeRain(rain)}`,
    high_c: mean(samples.map((day) => day.high)),
    low_c: mean(samples.map((day) => day.low)),
    rain_mm: rain.length > 0 ? mean(rain) : null,
  };
}

function describeRain(millimetres: number[]): string {
  if (millimetres.length === 0) return "";
  const wetDays = millimetres.filter((mm) => mm >= WET_DAY_MM).length;
  const inTen = Math.round((10 * wetDays) / millimetres.length);
  if (inTen === 0) return ": nearly always dry";
  return `: rain or snow on about ${inTen} ${inTen === 1 ? "day" : "days"} in 10`;
}
