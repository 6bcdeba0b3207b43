import type { WeatherReport } from "@tripmate/contracts";
import { monthOf } from "./calendar.ts";

/** A report with no date is a month's typical weather, and covers each of its days. */
export function coversDate(report: WeatherReport, date: string): boolean {
  return report.date === null ? report.month === monthOf(date) : report.date === date;
}
