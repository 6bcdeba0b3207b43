const DAY_MS = 86_400_000;

/** ISO dates are calendar days with no time zone, so all arithmetic is done in UTC. */
export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

/** Zero for the same day, and negative when `to` comes first. */
export function daysBetween(from: string, to: string): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** 1 to 12. */
export function monthOf(date: string): number {
  return new Date(date).getUTCMonth() + 1;
}

export function isWeekend(date: string): boolean {
  return [0, 6].includes(new Date(date).getUTCDay());
}

/** "Fri, 2 Apr 2027" */
export function formatDate(date: string, locale = "en-GB"): string {
  return new Date(date).toLocaleDateString(locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    timeZone: "UTC",
  });
}

export function monthName(month: number, locale = "en-GB"): string {
  return new Date(Date.UTC(2000, month - 1)).toLocaleDateString(locale, {
    month: "long",
    timeZone: "UTC",
  });
}

/** How far the clocks in `to` are ahead of those in `from` at noon UTC on a date. */
export function hoursAhead(from: string, to: string, date: string): number {
  const noon = new Date(`${date}T12:00:00Z`);
  const clock = (timeZone: string): number =>
    Date.parse(`${noon.toLocaleString("sv", { timeZone }).replace(" ", "T")}Z`);
  return (clock(to) - clock(from)) / (DAY_MS / 24);
}
