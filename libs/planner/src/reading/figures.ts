import { addDays, formatDate, monthOf } from "@tripmate/travel/calendar";
import { readMoney, type Budget } from "@tripmate/travel/parse/budget";
import { readDates, type DatesReading } from "@tripmate/travel/parse/dates";
import { findDurations, type Duration } from "@tripmate/travel/parse/durations";
import { blank, type Span } from "@tripmate/travel/parse/text";
import { assume } from "./assumptions.ts";
import type { Party } from "./party-groups.ts";
import { readParty } from "./party.ts";
import type { Reading } from "./reading.ts";

/** The numbers in a text, each read once. */
export interface Figures {
  budget: Budget | null;
  lengths: Duration[];
  party: Party | null;
  dates: DatesReading;
  /** The text with all of them blanked, in which to look for names. */
  rest: string;
}

function datesAfter(wait: Duration, today: string): DatesReading {
  const start = addDays(today, wait.days);
  const notes = [`the trip is taken to start on ${formatDate(start)}, in ${wait.days} days.`];
  return { start, end: null, month: monthOf(start), notes, spans: [wait] };
}

/** Sums go first, so that "$100 a day" is no length. Dates go last, so "5 days" is no date. */
export function readFigures(text: string, today: string): Figures {
  const money = readMoney(text);
  const withoutMoney = blank(text, money.spans);
  const durations = findDurations(withoutMoney);
  // "Next weekend" is both a length and a date.
  const isWeekend = ({ start, end }: Span) => /weekend$/i.test(text.slice(start, end));
  const withoutLengths = blank(
    withoutMoney,
    durations.filter((duration) => !isWeekend(duration)),
  );
  const party = readParty(withoutLengths);
  const withoutParty = blank(withoutLengths, party?.spans ?? []);

  const stated = readDates(withoutParty, today);
  const wait = durations.find(({ role }) => role === "offset");
  const dates = wait && stated.spans.length === 0 ? datesAfter(wait, today) : stated;
  return {
    budget: money.budget,
    lengths: durations.filter(({ role, days }) => role === "length" && days > 0),
    party,
    dates,
    rest: blank(withoutParty, [...durations, ...dates.spans]),
  };
}

/** A rate for each person and night has no scope of its own, so it is multiplied by the party. */
export function budgetTerms(
  found: Budget,
  travellers: number | null,
): Pick<Reading, "budget" | "dailyBudget" | "assumptions"> {
  const { amount, currency, perPerson, period, notes } = found;
  const heads = period && perPerson ? (travellers ?? 1) : 1;
  const unrated = perPerson ? "per_person" : "total";
  const scope = period ? "per_night" : unrated;
  const multiplied = heads > 1 ? `the rate for each person is multiplied by ${heads}.` : null;
  return {
    budget: { amount: amount * heads, currency, scope },
    dailyBudget: period === "day",
    assumptions: assume("Budget", ...notes, multiplied),
  };
}
