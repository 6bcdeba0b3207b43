import { addDays, datesFrom } from "@tripmate/travel/calendar";
import { listed } from "@tripmate/travel/render/text";
import { coversDate } from "@tripmate/travel/weather";
import type { PlanPart, Trip } from "@tripmate/itinerary/trip";

/** The reports for the days spent at each stop, and a gap for a stop whose days outrun them. */
export function weatherSection({ brief, findings }: Trip): PlanPart {
  // An answer has no days, and shows the weather only if it is about that.
  if (brief.kind === "answer") return {};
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
    weather: [...new Set(byStop.flatMap(({ reports }) => reports))],
    gaps: uncovered.length > 0 ? [`Some days in ${listed(uncovered)} have no weather report.`] : [],
  };
}
