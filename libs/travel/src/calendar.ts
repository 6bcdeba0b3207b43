import { remembering } from "./remembering.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

export const WEEKDAY = { sunday: 0, monday: 1, wednesday: 3, saturday: 6 };

/** ISO dates are calendar days with no time zone, so all arithmetic is done in UTC. */
export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** The same day of another month, or that month's last if it is shorter. */
export function addMonths(date: string, months: number): string {
  const last = new Date(Date.UTC(yearOf(date), monthOf(date) + months, 0));
  last.setUTCDate(Math.min(Number(date.slice(8)), last.getUTCDate()));
  return last.toISOString().slice(0, 10);
}

/** Zero for the same day, and negative when `to` comes first. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** `count` days running, from `start`. */
export function datesFrom(start: string, count: number): string[] {
  return Array.from({ length: count }, (_, offset) => addDays(start, offset));
}

/** Null when the calendar has no such day. */
export function isoDate(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : null;
}

export function yearOf(date: string): number {
  return new Date(date).getUTCFullYear();
}

/** 1 to 12. */
export function monthOf(date: string): number {
  return new Date(date).getUTCMonth() + 1;
}

export function weekdayOf(date: string): number {
  return new Date(date).getUTCDay();
}

export function isWeekend(date: string): boolean {
  return [WEEKDAY.saturday, WEEKDAY.sunday].includes(weekdayOf(date));
}

/** The first such weekday on or after a date. */
export function nextWeekday(date: string, weekday: number): string {
  return addDays(date, (weekday - weekdayOf(date) + 7) % 7);
}

const formatIn = (options: Intl.DateTimeFormatOptions) =>
  remembering((locale) => new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" }));

const dateFormat = formatIn({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
const monthFormat = formatIn({ month: "long" });

/** "Fri, 2 Apr 2027" */
export function formatDate(date: string, locale = "en-GB"): string {
  return dateFormat(locale).format(new Date(date));
}

export function monthName(month: number, locale = "en-GB"): string {
  return monthFormat(locale).format(Date.UTC(2000, month - 1));
}

/** Swedish writes a time as ISO does, but for the "T". */
const clockFormat = remembering(
  (timeZone) =>
    new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "medium" }),
);

const noonOffset = remembering((zoneAndDate) => {
  const [timeZone = "UTC", date = ""] = zoneAndDate.split(" ");
  const noon = new Date(`${date}T12:00:00Z`);
  const clock = Date.parse(`${clockFormat(timeZone).format(noon).replace(" ", "T")}Z`);
  return { hours: (clock - noon.getTime()) / HOUR_MS };
});

/** How far the clocks in `to` are ahead of those in `from` at noon UTC on a date. */
export function hoursAhead(from: string, to: string, date: string): number {
  return from === to ? 0 : noonOffset(`${to} ${date}`).hours - noonOffset(`${from} ${date}`).hours;
}
