// From a parsed figure to a claim. Both readers end here, so that they count alike.
import type { RequirementOf } from "@tripmate/contracts";
import { addDays, formatDate, monthOf } from "@tripmate/travel/calendar";
import type { Budget } from "@tripmate/travel/parse/budget";
import type { ParsedDates } from "@tripmate/travel/parse/dates";
import type { Duration } from "@tripmate/travel/parse/durations";
import { assume } from "./assumptions.ts";
import { unread, type Claim } from "./statement.ts";

/** A rate for each person and night has no scope of its own, so it is multiplied by the party. */
export function budgetClaim(
  { amount, currency, perPerson, period, notes }: Budget,
  travellers: number,
): Claim {
  const heads = period && perPerson ? travellers : 1;
  const unrated = perPerson ? "per_person" : "total";
  const multiplied = heads > 1 ? `the rate for each person is multiplied by ${heads}.` : null;
  return {
    kind: "budget",
    amount: amount * heads,
    currency,
    scope: period ? "per_night" : unrated,
    daily: period === "day",
    notes: assume("Budget", ...notes, multiplied),
  };
}

export function lengthClaim({ days, nights, note }: Duration): Claim {
  if (days < 1) return unread("A trip needs at least one day.", "length");
  const slack = note ? 2 : 1;
  return {
    kind: "length",
    days,
    slack: nights === null ? slack : 0,
    notes: assume("Length", note),
  };
}

export function stayOf({ days, nights }: Duration): RequirementOf<"stop">["stay"] {
  return nights === null ? { count: days, unit: "days" } : { count: nights, unit: "nights" };
}

export function datesClaim({ start, end, month, notes }: ParsedDates): Claim[] {
  const impossible = notes.filter((note) => note.endsWith("left out."));
  const dates: Claim = { kind: "dates", start, end, month, notes: assume("Dates", ...notes) };
  const problems = impossible.map((note) =>
    unread(note.charAt(0).toUpperCase() + note.slice(1), "dates"),
  );
  return start || end || problems.length === 0 ? [dates, ...problems] : problems;
}

const MONTH_DAYS = 30;

/** A move of the whole trip by so many days, which `written` may give as months. */
export function shiftClaim(days: number, written: string): Claim {
  const isInMonths = /month/i.test(written) && days % MONTH_DAYS === 0;
  return { kind: "shift", days, ...(isInMonths && { months: days / MONTH_DAYS }) };
}

/** "In ten days", said of when the trip starts. */
export function waitClaim({ days }: Duration, today: string): Claim {
  const start = addDays(today, days);
  const note = `the trip is taken to start on ${formatDate(start)}, in ${days} days.`;
  return { kind: "dates", start, end: null, month: monthOf(start), notes: assume("Dates", note) };
}
