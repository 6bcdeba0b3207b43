// Code parses every figure in a mark's value, and checks it against the quote.
import { MONTH_PREFIXES } from "@tripmate/travel/parse/date-mentions";
import { monthOf } from "@tripmate/travel/calendar";
import { findAmounts } from "@tripmate/travel/parse/amounts";
import { readMoney } from "@tripmate/travel/parse/budget";
import { readDates } from "@tripmate/travel/parse/dates";
import { findDurations, type Duration } from "@tripmate/travel/parse/durations";
import { budgetClaim, datesClaim, waitClaim } from "../figures.ts";
import type { Claim } from "../statement.ts";
import { findPart, findTimes, findWhen } from "../when.ts";
import type { Evidence } from "./evidence.ts";
import type { PlaceFinder } from "./places.ts";
import { malformed, numbersIn } from "./values.ts";

const EARLIEST_YEAR = 2000;
const DAYS_IN_A_WEEK = 7;

export interface Checking {
  evidence: Evidence;
  places: PlaceFinder;
  text: string;
  today: string;
  travellers: number;
  agents: readonly string[];
}

export function checkCount(value: string, { evidence }: Checking, ...implied: number[]): number {
  const [figure = malformed()] = numbersIn(value);
  evidence.needsFigure(figure, ...implied);
  return Number.isInteger(figure) && figure > 0 ? figure : malformed();
}

export function checkDuration(value: string, { evidence }: Checking): Duration {
  const [claimed = malformed()] = findDurations(value);
  const written = evidence.language === "en" ? findDurations(evidence.quote) : [];
  const same = written.find(
    ({ days, nights }) => days === claimed.days || (nights !== null && nights === claimed.nights),
  );
  if (same) return same;

  // "3 nights in Rome and 2 in Florence" has a figure with no unit of its own.
  const hasOwnUnit = (figure: number) =>
    written.some(({ days, nights }) => [days, nights, days / DAYS_IN_A_WEEK].includes(figure));
  if (written.length > 0 && evidence.figures.every(hasOwnUnit)) {
    evidence.cannotConfirm(`"${value}"`);
  }

  const figures = numbersIn(value);
  const implied = /couple|few/i.test(evidence.quote) ? [1, 2, 3] : [1];
  for (const figure of figures) evidence.needsFigure(figure, ...implied);
  const isWritten = figures.some((figure) => evidence.figures.includes(figure));
  return isWritten ? claimed : { ...claimed, note: `"${evidence.quote}" is taken as ${value}.` };
}

/** A date's day must be in its quote. Its month and year may stand anywhere in the text. */
function checkDateParts(value: string, months: number[], { evidence, text }: Checking): void {
  for (const figure of numbersIn(value)) {
    const isYearInText = figure >= EARLIEST_YEAR && text.includes(String(figure));
    if (!isYearInText) evidence.needsFigure(figure);
  }
  for (const month of months) {
    if (value.toLowerCase().includes(MONTH_PREFIXES[month - 1] ?? "")) {
      evidence.needsMonth(month, text);
    }
  }
}

export function checkDates(value: string, checking: Checking): Claim | Claim[] {
  const { evidence, today } = checking;
  const isWait = /^in (?:\d+|an?) (?:day|week|month)/i.test(value);
  if (isWait) return waitClaim(checkDuration(value, checking), today);

  const dates = readDates(value, today);
  if (dates.spans.length === 0) malformed();
  const months = [dates.start, dates.end].filter((date) => date !== null).map(monthOf);
  checkDateParts(value, dates.month ? [...months, dates.month] : months, checking);

  // With no figure or month to check, as in "next Friday", English words must be a date themselves.
  const isBare =
    !/\d/.test(value) && !MONTH_PREFIXES.some((month) => value.toLowerCase().includes(month));
  if (isBare && evidence.language === "en" && readDates(evidence.quote, today).spans.length === 0) {
    evidence.cannotConfirm(`"${value}"`);
  }
  return datesClaim(dates);
}

export function checkTime(value: string, { evidence }: Checking) {
  const [found] = findTimes(value);
  if (!found) return null;
  const [hour = 0, minute = 0] = numbersIn(found.time.replace(":", " "));
  const isRunTogether = evidence.figures.includes(hour * 100 + minute);
  if (isRunTogether) return found;

  // "Noon" and "half past" are said without their figures.
  const onTheDial = hour % 12 || 12;
  evidence.needsFigure(evidence.figures.includes(hour) ? hour : onTheDial, 12);
  if (minute !== 0 && minute !== 30) evidence.needsFigure(minute);
  return found;
}

export function checkDay(value: string, checking: Checking) {
  const found = findWhen(value, checking.today);
  const when = found?.when ?? null;
  if (when && "day" in when && when.day > 1) checking.evidence.needsFigure(when.day);
  if (when && "date" in when) checkDateParts(value, [monthOf(when.date)], checking);
  return { when, part: findPart(value)?.part ?? null };
}

export function checkBudget(value: string, { evidence, travellers }: Checking): Claim {
  const claimed = readMoney(`budget ${value}`).budget ?? malformed();
  evidence.needsFigure(claimed.amount);
  const written = findAmounts(evidence.quote).find(
    (amount) => amount.value === claimed.amount,
  )?.currency;
  if (written && !written.shared && claimed.currency && written.code !== claimed.currency) {
    evidence.cannotConfirm(`the currency ${claimed.currency}`, true);
  }
  const currency = claimed.currency ?? written?.code ?? null;
  const notes =
    currency && (!written || written.shared) ? [`"${evidence.quote}" is read as ${currency}.`] : [];
  return budgetClaim({ ...claimed, currency, notes }, travellers);
}
