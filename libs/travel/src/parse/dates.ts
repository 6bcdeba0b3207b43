import { daysBetween, formatDate, isoDate, monthOf, yearOf } from "../calendar.ts";
import { findDateMentions, type DateMention } from "./date-mentions.ts";
import { findPeriod } from "./periods.ts";
import { findReckonedDay } from "./reckoned-days.ts";
import { anyOf, BLANK, findAll, pattern, textBefore, type Span } from "./text.ts";

export interface ParsedDates {
  start: string | null;
  end: string | null;
  month: number | null;
  /** What was ambiguous or impossible, and how it was read. */
  notes: string[];
  spans: Span[];
}

const END_WORD = anyOf(String.raw`until, till, through, back, return\w*, home, end\w*`);
const FILLER = String.raw`(?: (?:flight|is|from(?: [\p{L}-]+){1,3}|at|on|by|the|${BLANK}+|(?:mon|tue|wed|thu|fri|sat|sun)\w*))`;
const ENDS_THE_TRIP = pattern`\b(?:${END_WORD}|check[ -]?out|out of(?: [\p{L}-]+){1,3})(?: date)?:?${FILLER}{0,5} $`;
const BARE_DAY = pattern`\bthe (?<day>[12]?\d|3[01])(?:st|nd|rd|th)\b`;
const JOINS_A_RANGE = pattern`(?:-|\b(?:to|and|out|leav\w+|depart\w*):?${FILLER}{0,5}) ?$`;
/** 29 February is at most eight years away. */
const YEARS_TO_SEARCH = 9;
/** A day this recent with no year has passed, as its writer sees it, and is not far ahead. */
const RECENT_DAYS = 90;

/** The first time that the day comes round, on or after `earliest`. */
function nextOccurrence(month: number, day: number, earliest: string): string | null {
  const firstYear = yearOf(earliest);
  const years = Array.from({ length: YEARS_TO_SEARCH }, (_, index) => firstYear + index);
  const dates = years.map((year) => isoDate(year, month, day));
  return dates.find((date) => date !== null && date >= earliest) ?? null;
}

function settleStart(mention: DateMention, today: string, notes: string[]): string | null {
  const { year, month, day } = mention;
  const stated = year === null ? null : isoDate(year, month, day);
  if (year !== null && (stated === null || stated >= today)) return stated;
  const date = nextOccurrence(month, day, today);
  if (!date) return null;
  const passed = stated ?? isoDate(yearOf(date) - 1, month, day);
  const isRecent = (past: string) =>
    yearOf(past) === yearOf(today) || daysBetween(past, today) <= RECENT_DAYS;
  if (passed && (stated !== null || isRecent(passed))) {
    notes.push(`${formatDate(passed)} has passed, so ${formatDate(date)} is used.`);
  }
  return date;
}

function settleEnd(last: DateMention, first: DateMention | undefined, earliest: string) {
  if (last.year === null) return nextOccurrence(last.month, last.day, earliest);
  // The end moves by as many years as a start that had passed.
  const moved = first?.year ? yearOf(earliest) - first.year : 0;
  return isoDate(last.year + moved, last.month, last.day);
}

/** After one full date, "the 20th" is the next such day. */
function withBareDay(text: string, mentions: DateMention[]): DateMention[] {
  const [dated] = mentions;
  const bare = dated && findAll(text, BARE_DAY).find(({ start }) => start >= dated.end);
  if (!bare || mentions.length > 1) return mentions;
  const day = Number(bare.groups["day"]);
  const month = day > dated.day ? dated.month : (dated.month % 12) + 1;
  return [dated, { start: bare.start, end: bare.end, year: null, month, day, note: null }];
}

/** When the trip is, from tidied text whose sums, lengths and head counts are blanked. */
export function readDates(text: string, today: string): ParsedDates {
  const reckoned = findReckonedDay(text, today);
  const mentions = reckoned ? [] : withBareDay(text, findDateMentions(text, today));
  if (mentions.length === 0) {
    const period = reckoned ?? findPeriod(text, today);
    if (!period) return { start: null, end: null, month: null, notes: [], spans: [] };
    const notes = period.note ? [period.note] : [];
    return { start: period.date, end: null, month: period.month, notes, spans: [period] };
  }

  const isEnd = (mention: DateMention) => ENDS_THE_TRIP.test(textBefore(text, mention));
  const first = mentions.find((mention) => !isEnd(mention));
  const closesARange = (mention: DateMention) =>
    mention.start === first?.start || JOINS_A_RANGE.test(textBefore(text, mention));
  const last = mentions.findLast(
    (mention) => mention !== first && (isEnd(mention) || closesARange(mention)),
  );
  const notes = [first?.note, last?.note].filter((note) => typeof note === "string");
  const start = first ? settleStart(first, today, notes) : null;
  const startImpossible = first !== undefined && start === null;
  let end = last && !startImpossible ? settleEnd(last, first, start ?? today) : null;

  const impossible = startImpossible ? first : end === null && last;
  if (impossible) {
    const written = text.slice(impossible.start, impossible.end);
    notes.push(`"${written}" is not in the calendar and is left out.`);
  }
  if (end && end < (start ?? today)) {
    notes.push(`the end, ${formatDate(end)}, comes before the start and is left out.`);
    end = null;
  }
  const known = start ?? end;
  const namedMonth = first && first.month >= 1 && first.month <= 12 ? first.month : null;
  return {
    start,
    end,
    month: known ? monthOf(known) : namedMonth,
    notes,
    spans: [first, last].filter((one) => one !== undefined),
  };
}
