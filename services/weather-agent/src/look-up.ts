import type { Brief, Place, Stop, WeatherFindings, WeatherReport } from "@tripmate/contracts";
import type { ToolResult, Tools } from "@tripmate/tools";
import { addDays, datesFrom, monthName, monthOf, yearOf } from "@tripmate/travel/calendar";
import { sum } from "@tripmate/travel/sum";
import { coversDate } from "@tripmate/travel/weather";

type WeatherTools = Tools<"get_current_weather" | "get_forecast" | "get_climate">;

/** The days that stand for a month when the guide has no climate for the place. */
const MID_MONTH = { first: "10", days: 10 };

const cityOf = ({ name, country, latitude, longitude }: Place) => ({
  city: name,
  country,
  latitude,
  longitude,
});

function findingsOf(result: ToolResult<{ reports: WeatherReport[]; gaps?: string[] }>) {
  if (!result.ok) return { reports: [], gaps: [result.gap] };
  return { reports: result.value.reports, gaps: result.value.gaps ?? [] };
}

function merge(parts: WeatherFindings[]): WeatherFindings {
  return {
    reports: parts.flatMap((part) => part.reports),
    gaps: [...new Set(parts.flatMap((part) => part.gaps))],
  };
}

async function climate(place: Place, months: number[], tools: WeatherTools) {
  const where = { place: place.name, country: place.country };
  return findingsOf(await tools.call("get_climate", { ...where, months }));
}

async function forecast(place: Place, start_date: string, days: number, tools: WeatherTools) {
  const dates = { start_date, end_date: addDays(start_date, days - 1) };
  return findingsOf(await tools.call("get_forecast", { ...cityOf(place), ...dates }));
}

/** The stop's own days. Any that get no report fall back on their month's climate. */
async function onDates(stop: Stop, tripStart: string, tools: WeatherTools) {
  const start = addDays(tripStart, Math.max(0, stop.first_day - 1));
  const days = Math.max(1, stop.days);
  const found = await forecast(stop.place, start, days, tools);
  const uncovered = datesFrom(start, days).filter(
    (date) => !found.reports.some((report) => coversDate(report, date)),
  );
  if (uncovered.length === 0) return found;
  return merge([found, await climate(stop.place, [...new Set(uncovered.map(monthOf))], tools)]);
}

function meanOf(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return null;
  return Math.round(sum(known) / known.length);
}

/** The guide's climate, or else the weather server's typical days in that month of next year. */
async function inMonth(place: Place, month: number, today: string, tools: WeatherTools) {
  const known = await climate(place, [month], tools);
  if (known.reports.length > 0) return known;
  const nextYear = yearOf(today) + 1;
  const start = `${nextYear}-${String(month).padStart(2, "0")}-${MID_MONTH.first}`;
  const { reports, gaps } = await forecast(place, start, MID_MONTH.days, tools);
  const typical = reports.slice(0, 1).map((report): WeatherReport => ({
    ...report,
    kind: "typical",
    date: null,
    month,
    summary: `Typical of mid-${monthName(month)}`,
    high_c: meanOf(reports.map((day) => day.high_c)),
    low_c: meanOf(reports.map((day) => day.low_c)),
    rain_mm: null,
  }));
  return merge([known, { reports: typical, gaps }]);
}

async function fromNow(place: Place, today: string, tools: WeatherTools) {
  const results = await Promise.all([
    tools.call("get_current_weather", cityOf(place)),
    tools.call("get_forecast", cityOf(place)),
  ]);
  const found = merge(results.map(findingsOf));
  if (found.reports.length > 0) return found;
  return merge([found, await climate(place, [monthOf(today)], tools)]);
}

async function atStop(stop: Stop, brief: Brief, today: string, tools: WeatherTools) {
  if (brief.start_date) return onDates(stop, brief.start_date, tools);
  if (brief.month) return inMonth(stop.place, brief.month, today, tools);
  return fromNow(stop.place, today, tools);
}

export async function lookUpWeather(
  brief: Brief,
  today: string,
  tools: WeatherTools,
): Promise<WeatherFindings> {
  if (brief.stops.length === 0) {
    return { reports: [], gaps: ["No weather was looked up, since no place was named."] };
  }
  const perStop = brief.stops.map(async (stop): Promise<WeatherFindings> => {
    const place = stop.place.name;
    const { reports, gaps } = await atStop(stop, brief, today, tools);
    if (reports.length === 0) {
      return { reports, gaps: [...gaps, `No source has weather for ${place}.`] };
    }
    return { reports: reports.map((report) => ({ ...report, place })), gaps };
  });
  const { reports, gaps } = merge(await Promise.all(perStop));
  // A trip that returns to a stop would otherwise report its month twice.
  const distinct = new Map(reports.map((report) => [JSON.stringify(report), report]));
  return { reports: [...distinct.values()], gaps };
}
