import type { Holiday, ToolInput, ToolOutput } from "@tripmate/contracts";
import { addDays, daysBetween } from "@tripmate/travel/calendar";

const DAY_MS = 86_400_000;
const LONGEST_RANGE_DAYS = 731;

/** The rules for every country are large, so the other tools do not wait for them. */
export const loadHolidayRules = () => import("date-holidays");

export async function getHolidays(
  range: ToolInput<"get_holidays">,
): Promise<ToolOutput<"get_holidays">> {
  const { country, start_date, end_date } = range;
  if (end_date < start_date) throw new Error("end_date is before start_date.");
  if (daysBetween(start_date, end_date) >= LONGEST_RANGE_DAYS) {
    throw new Error(`Ask for at most ${LONGEST_RANGE_DAYS} days of holidays at a time.`);
  }

  const { default: Holidays } = await loadHolidayRules();
  const calendar = new Holidays(country, { languages: ["en"], types: ["public"] });
  const all: Holiday[] = [];
  // The year before is read too, since a holiday of several days can run over New Year.
  for (let year = yearOf(start_date) - 1; year <= yearOf(end_date); year++) {
    for (const { date: localTime, name, start, end } of calendar.getHolidays(year)) {
      const first = localTime.slice(0, 10);
      const days = Math.max(1, Math.round((end.getTime() - start.getTime()) / DAY_MS));
      for (let day = 0; day < days; day++) all.push({ date: addDays(first, day), name, country });
    }
  }
  const holidays = all
    .filter(({ date }) => date >= start_date && date <= end_date)
    .sort((a, b) => a.date.localeCompare(b.date));
  return { known: all.length > 0, holidays };
}

const yearOf = (date: string): number => Number(date.slice(0, 4));
