import { casual } from "chrono-node/en";
import type { ParsedComponents } from "chrono-node";
import { formatDate, isoDate } from "../calendar.ts";
import { anyOf, blank, findAll, pattern, textBefore, type Match, type Span } from "./text.ts";

/** A day as it was written. It may not exist, as with 31 February. */
export interface DateMention extends Span {
  year: number | null;
  month: number;
  day: number;
  note: string | null;
}

export const MONTH = anyOf(`jan(?:uary)?, feb(?:ruary)?, mar(?:ch)?, apr(?:il)?, may, june?, july?,
  aug(?:ust)?, sep(?:t|tember)?, oct(?:ober)?, nov(?:ember)?, dec(?:ember)?`);
export const MONTH_PREFIXES = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

const YEAR_FIRST = pattern`\b(?<year>20\d\d)[/.-](?<first>\d\d?)[/.-](?<second>\d\d?)\b`;
const SLASHED = String.raw`/(?=\d)`;
/** Without a year, "3.4" is a number and "3-4" a range. */
const DOTTED_WITH_YEAR = String.raw`[.-](?=\d\d?[.-]20\d\d|\d\d?\.\d\d\b)`;
const NUMBER_PAIR = String.raw`(?<first>\d\d?)(?:${SLASHED}|${DOTTED_WITH_YEAR})(?<second>\d\d?)`;
const NUMERIC_YEAR = String.raw`(?:[/.-](?<year>20\d\d|\d\d(?!/)))?`;
const YEAR_LAST = pattern`(?<![\d/.])\b${NUMBER_PAIR}${NUMERIC_YEAR}(?![\d/])`;
const RATING_OR_RATIO = pattern`^(?:24/7|50/50|1/2|\d/(?:5|10))$`;
const LEADS_TO_A_DATE = pattern`\b(?:on|from|to|until|starting|leaving) $`;

const WEEKDAY_NAME = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const RELATIVE_DAY = pattern`\b(?:today|tonight|tomorrow|${WEEKDAY_NAME})\b(?!'s)`;

const ORDINAL = "(?:st|nd|rd|th)?";
const MONTH_NAME = `(?<month>${MONTH})`;
const LATE_DAY_FIRST = String.raw`\b(?<day>29|3\d)${ORDINAL} (?:of )?${MONTH_NAME}\b`;
const LATE_DAY_LAST = String.raw`\b(?<month2>${MONTH}) (?<day2>29|3\d)${ORDINAL}\b`;
const LATE_IN_A_MONTH = pattern`${LATE_DAY_FIRST}|${LATE_DAY_LAST}`;

const UP_TO = anyOf("and, to, until, till, through, thru");
const TWO_DAYS = String.raw`(?<first>\d\d?)${ORDINAL} ${UP_TO} (?:the )?(?<second>\d\d?)${ORDINAL}`;
const SPELLED_YEAR = String.raw`(?:,? (?<year>20\d\d))?`;
const DAYS_OF_MONTH = pattern`\b${TWO_DAYS} (?:of )?${MONTH_NAME}\b${SPELLED_YEAR}`;
const NO_SECOND_MONTH = String.raw`(?! (?:of )?${MONTH}\b)`;
const MONTH_THEN_DAYS = pattern`\b${MONTH_NAME} ${TWO_DAYS}\b${NO_SECOND_MONTH}${SPELLED_YEAR}`;

const ENDS_WITH_A_MONTH = pattern`\b${MONTH} $`;
const HAS_A_MONTH = pattern`\b${MONTH}\b|\d${MONTH}`;

const NAMES_A_DAY = pattern`${MONTH}(?![a-z])|${RELATIVE_DAY.source}`;
const DATE_REACH = 60;
const MOST_DAYS_NAMED = 30;

/** Chrono is slow on long runs of figures, so it is shown only what stands near a month or a weekday. */
function farFromADate(text: string): Span[] {
  const named = findAll(text, NAMES_A_DAY).slice(0, MOST_DAYS_NAMED);
  const starts = [0, ...named.map(({ end }) => end + DATE_REACH)];
  const ends = [...named.map(({ start }) => start - DATE_REACH), text.length];
  return starts
    .map((start, index) => ({ start, end: ends[index] ?? start }))
    .filter(({ start, end }) => start < end);
}

export function monthNumber(name: string): number {
  return MONTH_PREFIXES.indexOf(name.slice(0, 3).toLowerCase()) + 1;
}

function mentionAt(match: Match, month: number, day: number): DateMention {
  const { year } = match.groups;
  const fullYear = year ? 2000 + (Number(year) % 100) : null;
  return { start: match.start, end: match.end, year: fullYear, month, day, note: null };
}

function numbersOf({ groups }: Match): [first: number, second: number] {
  return [Number(groups["first"]), Number(groups["second"])];
}

/** The day comes first, unless one of the dates can only be read the other way. */
function numericDates(text: string): DateMention[] {
  const yearFirst = findAll(text, YEAR_FIRST);
  const yearLast = findAll(blank(text, yearFirst), YEAR_LAST).filter(
    (match) => !RATING_OR_RATIO.test(match.text) || LEADS_TO_A_DATE.test(textBefore(text, match)),
  );
  const pairs = yearLast.map(numbersOf);
  const monthFirst = pairs.some(([, second]) => second > 12);
  const settled = monthFirst || pairs.some(([first]) => first > 12);

  const readYearLast = (match: Match): DateMention => {
    const [first, second] = numbersOf(match);
    if (monthFirst) return mentionAt(match, first, second);
    const mention = mentionAt(match, second, first);
    if (settled || first === second) return mention;
    return { ...mention, note: `"${match.text}" is read with the day before the month.` };
  };
  return [
    ...yearFirst.map((match) => mentionAt(match, ...numbersOf(match))),
    ...yearLast.map(readYearLast),
  ];
}

/** "Between 3 and 10 March", where chrono finds only the day beside the month. */
function daysSharingAMonth(text: string): DateMention[] {
  const matches = [DAYS_OF_MONTH, MONTH_THEN_DAYS].flatMap((phrase) => findAll(text, phrase));
  return matches.flatMap((match) => {
    const { first, second, month = "" } = match.groups;
    const followsAMonth = ENDS_WITH_A_MONTH.test(textBefore(text, match));
    if (Number(first) >= Number(second) || followsAMonth) return [];
    return [first, second].map((day) => mentionAt(match, monthNumber(month), Number(day)));
  });
}

/** Chrono passes over "31 June" in silence. */
function impossibleDates(text: string): DateMention[] {
  const leapYear = 2000;
  return findAll(text, LATE_IN_A_MONTH)
    .map((match) => {
      const { month, month2 = "", day, day2 } = match.groups;
      return mentionAt(match, monthNumber(month ?? month2), Number(day ?? day2));
    })
    .filter(({ month, day }) => isoDate(leapYear, month, day) === null);
}

function spelledDates(text: string, today: string): DateMention[] {
  const noon = new Date(`${today}T12:00`);
  // Chrono takes the "from 10" of "from 10 June" for a time of day.
  const clocks = findAll(text, /\b(?:from|at)(?= \d)/iu);
  const withoutClock = blank(text, [...clocks, ...farFromADate(text)]);
  const mentions = casual.parse(withoutClock, noon, { forwardDate: true }).flatMap((result) => {
    const hasMonth = HAS_A_MONTH.test(result.text) && result.start.isCertain("day");
    if (!hasMonth && !RELATIVE_DAY.test(result.text)) return [];
    const span = { start: result.index, end: result.index + result.text.length };
    const yearKnown = !hasMonth || /\b20\d\d\b/.test(result.text);
    const toMention = (parts: ParsedComponents): DateMention => ({
      ...span,
      year: yearKnown ? (parts.get("year") ?? 0) : null,
      month: parts.get("month") ?? 0,
      day: parts.get("day") ?? 0,
      note: null,
    });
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
