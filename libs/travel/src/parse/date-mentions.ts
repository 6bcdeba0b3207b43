import { casual } from "chrono-node/en";
import type { ParsedComponents } from "chrono-node";
import { formatDate } from "../calendar.ts";
import { anyOf, blank, findAll, pattern, type Match, type Span } from "./text.ts";

/** A day as it was written. It may not exist, as with 31 February. */
export interface DateMention extends Span {
  year: number | null;
  month: number;
  day: number;
  note: string | null;
}

export const MONTH = anyOf(`jan(?:uary)?, feb(?:ruary)?, mar(?:ch)?, apr(?:il)?, may, june?, july?,
  aug(?:ust)?, sep(?:t|tember)?, oct(?:ober)?, nov(?:ember)?, dec(?:ember)?`);
const MONTH_PREFIXES = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const YEAR_FIRST = pattern`\b(?<year>20\d\d)[/.-](?<first>\d\d?)[/.-](?<second>\d\d?)\b`;
const SLASHED = String.raw`/(?=\d)`;
const DOTTED_WITH_YEAR = String.raw`[.-](?=\d\d?[.-]20\d\d|\d\d?\.\d\d\b)`;
const YEAR_LAST = pattern`(?<![\d/.])\b(?<first>\d\d?)(?:${SLASHED}|${DOTTED_WITH_YEAR})(?<second>\d\d?)(?:[/.-](?<year>20\d\d|\d\d(?!/)))?(?![\d/])`;
const NOT_A_DATE = pattern`^(?:24/7|50/50|1/2|\d/(?:5|10))$`;
const RELATIVE_DAY = pattern`\b(?:today|tonight|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b(?!'s)`;
const DAY_WITH_MONTH = pattern`\b(?<day>29|3\d)(?:st|nd|rd|th)? (?:of )?(?<month>${MONTH})\b|\b(?<month2>${MONTH}) (?<day2>29|3\d)(?:st|nd|rd|th)?\b`;
const DAYS_OF_ONE_MONTH = pattern`\b(?<first>\d\d?)(?:st|nd|rd|th)? (?:and|to|until|till|through) (?:the )?(?<second>\d\d?)(?:st|nd|rd|th)? (?:of )?(?<month>${MONTH})\b(?:,? (?<year>20\d\d))?`;
const MONTH_THEN_DAYS = pattern`\b(?<month>${MONTH}) (?<first>\d\d?)(?:st|nd|rd|th)? (?:and|to|until|till|through|thru) (?:the )?(?<second>\d\d?)(?:st|nd|rd|th)?\b(?! (?:of )?${MONTH}\b)(?:,? (?<year>20\d\d))?`;

export function monthNumber(name: string): number {
  return MONTH_PREFIXES.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

/** Null when the calendar has no such day. */
export function isoDate(year: number, month: number, day: number): string | null {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : null;
}

function mentionAt(match: Match, month: number, day: number): DateMention {
  const { year } = match.groups;
  const fullYear = year ? 2000 + (Number(year) % 100) : null;
  return { start: match.start, end: match.end, year: fullYear, month, day, note: null };
}

/** The day comes first, unless one of the dates can only be read the other way. */
function numericDates(text: string): DateMention[] {
  const sorted = findAll(text, YEAR_FIRST);
  const isRating = (match: Match) =>
    NOT_A_DATE.test(match.text) &&
    !/\b(?:on|from|to|until|starting|leaving) $/i.test(text.slice(0, match.start).slice(-12));
  const others = findAll(blank(text, sorted), YEAR_LAST).filter((match) => !isRating(match));
  const numbers = ({ groups }: Match) =>
    [Number(groups["first"]), Number(groups["second"])] as const;
  const monthFirst = others.some((match) => numbers(match)[1] > 12);
  const settled = monthFirst || others.some((match) => numbers(match)[0] > 12);
  return [
    ...sorted.map((match) => mentionAt(match, ...numbers(match))),
    ...others.map((match) => {
      const [first, second] = numbers(match);
      const note =
        settled || first === second
          ? null
          : `"${match.text}" is read with the day before the month.`;
      return {
        ...(monthFirst ? mentionAt(match, first, second) : mentionAt(match, second, first)),
        note,
      };
    }),
  ];
}

/** "Between 3 and 10 March", where chrono finds only the day beside the month. */
function daysSharingAMonth(text: string): DateMention[] {
  const matches = [DAYS_OF_ONE_MONTH, MONTH_THEN_DAYS].flatMap((phrase) => findAll(text, phrase));
  return matches.flatMap((match) => {
    const { first, second, month = "" } = match.groups;
    const followsAMonth = pattern`\b${MONTH} $`.test(text.slice(0, match.start).slice(-12));
    if (Number(first) >= Number(second) || followsAMonth) return [];
    return [first, second].map((day) => mentionAt(match, monthNumber(month), Number(day)));
  });
}

/** Chrono passes over "31 June" in silence. */
function impossibleDates(text: string): DateMention[] {
  const leapYear = 2000;
  return findAll(text, DAY_WITH_MONTH)
    .map((match) => {
      const { month, month2 = "", day, day2 } = match.groups;
      return mentionAt(match, monthNumber(month ?? month2), Number(day ?? day2));
    })
    .filter(({ month, day }) => isoDate(leapYear, month, day) === null);
}

function spelledDates(text: string, today: string): DateMention[] {
  const noon = new Date(`${today}T12:00`);
  // Chrono takes the "from 10" of "from 10 June" for a time of day.
  const withoutClock = blank(text, findAll(text, /\b(?:from|at)(?= \d)/iu));
  const mentions = casual.parse(withoutClock, noon, { forwardDate: true }).flatMap((result) => {
    const hasMonth =
      pattern`\b${MONTH}\b|\d${MONTH}`.test(result.text) && result.start.isCertain("day");
    if (!hasMonth && !RELATIVE_DAY.test(result.text)) return [];
    const span = { start: result.index, end: result.index + result.text.length };
    const toMention = (parts: ParsedComponents): DateMention => {
      const [year, month, day] = [
        parts.get("year") ?? 0,
        parts.get("month") ?? 0,
        parts.get("day") ?? 0,
      ];
      const yearKnown = !hasMonth || /\b20\d\d\b/.test(result.text);
      return { ...span, year: yearKnown ? year : null, month, day, note: null };
    };
    const first = toMention(result.start);
    const date = hasMonth ? null : isoDate(first.year ?? 0, first.month, first.day);
    first.note = date && `"${result.text}" is taken to start on ${formatDate(date)}.`;
    return [{ hasMonth, days: result.end ? [first, toMention(result.end)] : [first] }];
  });
  // Beside a full date, a weekday is more likely a remark ("a market on Sunday").
  const dated = mentions.filter(({ hasMonth }) => hasMonth);
  return (dated.length > 0 ? dated : mentions).flatMap(({ days }) => days);
}

/** The days named in tidied text, in order. The two ends of a range share a span. */
export function findDateMentions(text: string, today: string): DateMention[] {
  const found: DateMention[] = [];
  for (const find of [numericDates, daysSharingAMonth, impossibleDates, spelledDates]) {
    found.push(...find(blank(text, found), today));
  }
  return found.sort((a, b) => a.start - b.start);
}
