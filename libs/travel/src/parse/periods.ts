import {
  addDays,
  formatDate,
  isoDate,
  monthName,
  monthOf,
  nextWeekday,
  WEEKDAY,
  yearOf,
} from "../calendar.ts";
import { MONTH, monthNumber } from "./date-mentions.ts";
import { FEAST, feastStart } from "./feasts.ts";
import {
  anyOf,
  BLANK,
  findAll,
  pattern,
  textAfter,
  textBefore,
  type Match,
  type Span,
} from "./text.ts";

/** A time of year with no exact day. Some, such as "mid-June", suggest one. */
export interface Period extends Span {
  month: number;
  date: string | null;
  note: string | null;
}

const PART_DAYS = [
  { words: "early, beginning of, start of, first week of", day: 1 },
  { words: "second week of", day: 8 },
  { words: "mid, middle of, third week of", day: 15 },
  { words: "late, end of, last week of", day: 22 },
];
const PART = anyOf(PART_DAYS.map(({ words }) => words).join(", "));
const MONTH_AND_YEAR = String.raw`(?<month>${MONTH})\b(?:,? (?<year>20\d\d)\b)?`;
const NAMED_MONTH = pattern`\b(?:(?<part>${PART})[ -]?)?${MONTH_AND_YEAR}`;
/** "May" and "march" are verbs too, and the short forms are names. */
const DOUBTFUL_MONTH = pattern`^(?:may|march|mar|jan)$`;
const MONTH_CUE = anyOf("in, during, for, this, next, of, around, to, until, from, over, an?");
const LEADS_TO_MONTH = pattern`(?:\b${MONTH_CUE}|[,:${BLANK}]) $`;
const FOLLOWS_A_VERB = pattern`^ (?:i|we|be|not|have|need|want|go)\b`;

const SEASON_MONTHS = { spring: 4, summer: 7, autumn: 10, fall: 10, winter: 1 };
const SEASON_NAME = `(?<season>${Object.keys(SEASON_MONTHS).join("|")})`;
const LEADS_TO_SEASON = anyOf("in, this, next, during, over, for");
const IN_A_SEASON = String.raw`${LEADS_TO_SEASON} (?:the )?${SEASON_NAME}\b(?! (?:sports|palace))`;
const TRIP_WORD = anyOf("trip, holiday, vacation, break, getaway");
const SEASON_OF_A_TRIP = `(?<season2>spring|summer|autumn|winter)(?= ${TRIP_WORD})`;
const SEASON = pattern`\b(?:${IN_A_SEASON}|${SEASON_OF_A_TRIP})`;

const COMING = pattern`\b(?<which>this|next|coming)(?: long)? (?<unit>weekend|week|month)\b`;

export function upcoming(today: string, dateIn: (year: number) => string): string {
  const year = yearOf(today);
  return dateIn(year) >= today ? dateIn(year) : dateIn(year + 1);
}

export function startingOn({ start, end, text }: Match, date: string): Period {
  const note = `"${text}" is taken to start on ${formatDate(date)}.`;
  return { start, end, month: monthOf(date), date, note };
}

function inMonth({ start, end }: Span, month: number, note: string | null = null): Period {
  return { start, end, month, date: null, note };
}

function meansTheMonth(text: string, match: Match): boolean {
  if (!DOUBTFUL_MONTH.test(match.text)) return true;
  const before = textBefore(text, match);
  const isVerb = FOLLOWS_A_VERB.test(textAfter(text, match)) && !/\bin $/i.test(before);
  return LEADS_TO_MONTH.test(before) && !isVerb;
}

function namedMonth(text: string, today: string): Period | undefined {
  const match = findAll(text, NAMED_MONTH).find((found) => meansTheMonth(text, found));
  if (!match) return undefined;
  const { part = "", year } = match.groups;
  const month = monthNumber(match.groups["month"] ?? "");
  const day = PART_DAYS.find(({ words }) => words.split(", ").includes(part.toLowerCase()))?.day;
  if (!day) return inMonth(match, month);
  const dateIn = (candidate: number) => isoDate(candidate, month, day) ?? today;
  const stated = year ? dateIn(Number(year)) : "";
  return startingOn(match, stated >= today ? stated : upcoming(today, dateIn));
}

function feast(text: string, today: string): Period | undefined {
  const [match] = findAll(text, FEAST);
  if (!match) return undefined;
  const date = upcoming(today, (year) => feastStart(match.text, year));
  return startingOn(match, date);
}

function coming(text: string, today: string): Period | undefined {
  const [match] = findAll(text, COMING);
  if (!match) return undefined;
  const next = /^next/i.test(match.text);
  const monday = nextWeekday(addDays(today, 1), WEEKDAY.monday);
  const from = next ? monday : today;
  if (/weekend$/i.test(match.text)) return startingOn(match, nextWeekday(from, WEEKDAY.saturday));
  if (/week$/i.test(match.text)) return startingOn(match, from);
  const month = next ? (monthOf(today) % 12) + 1 : monthOf(today);
  return inMonth(match, month);
}

function season(text: string): Period | undefined {
  const [match] = findAll(text, SEASON);
  const name = (match?.groups["season"] ?? match?.groups["season2"])?.toLowerCase();
  const month = Object.entries(SEASON_MONTHS).find(([word]) => word === name)?.[1];
  if (!match || !month) return undefined;
  const note = `"${name ?? ""}" is taken as ${monthName(month)}, as in the northern hemisphere.`;
  return inMonth(match, month, note);
}

export function findPeriod(text: string, today: string): Period | undefined {
  return feast(text, today) ?? namedMonth(text, today) ?? coming(text, today) ?? season(text);
}
