import { addDays, formatDate, monthName, monthOf } from "../calendar.ts";
import { isoDate, MONTH, monthNumber } from "./date-mentions.ts";
import { anyOf, findAll, pattern, textAfter, textBefore, type Match, type Span } from "./text.ts";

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
const NAMED_MONTH = pattern`\b(?:(?<part>${PART})[ -]?)?(?<month>${MONTH})\b(?:,? (?<year>20\d\d)\b)?`;
/** "May" and "march" are verbs too, and the short forms are names. */
const DOUBTFUL_MONTH = pattern`^(?:may|march|mar|jan)$`;
const LEADS_TO_MONTH = pattern`(?:\b(?:in|during|for|this|next|of|around|to|until|from|over|an?)|[,:¦]) $`;

const SEASON_MONTHS = { spring: 4, summer: 7, autumn: 10, fall: 10, winter: 1 };
const SEASON = pattern`\b(?:(?:in|this|next|during|over|for) (?:the )?(?<season>spring|summer|autumn|fall|winter)\b(?! (?:sports|palace))|(?<season2>spring|summer|autumn|winter)(?= (?:trip|holiday|vacation|break|getaway)))`;
const FEAST = pattern`\b(?<feast>christmas|xmas|new year(?:'?s)?|easter|thanksgiving)\b(?! (?:island|market))`;
const COMING = pattern`\b(?<which>this|next|coming)(?: long)? (?<unit>weekend|week|month)\b`;

/** Gauss's rule, in the form that holds for every Gregorian year. */
function easterSunday(year: number): string {
  const century = Math.floor(year / 100);
  const lunarShift = century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25);
  const epact = (lunarShift + 19 * (year % 19) + 15) % 30;
  const fullMoon = epact - (epact === 29 || (epact === 28 && year % 19 > 10) ? 1 : 0);
  return nextWeekday(addDays(`${year}-03-21`, fullMoon + 1), 0);
}

/** The first such weekday (0 is Sunday) on or after a date. */
function nextWeekday(date: string, weekday: number): string {
  return addDays(date, (weekday - new Date(date).getUTCDay() + 7) % 7);
}

/** When people set off for a feast: a day or two before it. */
function feastStart(feast: string, year: number): string {
  if (/^easter/i.test(feast)) return addDays(easterSunday(year), -2);
  if (/^thanks/i.test(feast)) return nextWeekday(`${year}-11-21`, 3);
  return /^new/i.test(feast) ? `${year}-12-30` : `${year}-12-23`;
}

function upcoming(today: string, dateIn: (year: number) => string): string {
  const year = Number(today.slice(0, 4));
  return dateIn(year) >= today ? dateIn(year) : dateIn(year + 1);
}

function startingOn({ start, end, text }: Match, date: string): Period {
  const note = `"${text}" is taken to start on ${formatDate(date)}.`;
  return { start, end, month: monthOf(date), date, note };
}

function namedMonth(text: string, today: string): Period | undefined {
  const match = findAll(text, NAMED_MONTH).find((found) => {
    const isVerb = /^ (?:i|we|be|not|have|need|want|go)\b/i.test(textAfter(text, found));
    const led =
      LEADS_TO_MONTH.test(textBefore(text, found)) &&
      !(isVerb && !/\bin $/i.test(textBefore(text, found)));
    return led || !DOUBTFUL_MONTH.test(found.text);
  });
  if (!match) return undefined;
  const { part = "", year } = match.groups;
  const month = monthNumber(match.groups["month"] ?? "");
  const day = PART_DAYS.find(({ words }) => words.split(", ").includes(part.toLowerCase()))?.day;
  if (!day) return { start: match.start, end: match.end, month, date: null, note: null };
  const dateIn = (candidate: number) => isoDate(candidate, month, day) ?? today;
  const stated = year ? dateIn(Number(year)) : "";
  return startingOn(match, stated >= today ? stated : upcoming(today, dateIn));
}

function feast(text: string, today: string): Period | undefined {
  const [match] = findAll(text, FEAST);
  return (
    match &&
    startingOn(
      match,
      upcoming(today, (year) => feastStart(match.text, year)),
    )
  );
}

function coming(text: string, today: string): Period | undefined {
  const [match] = findAll(text, COMING);
  if (!match) return undefined;
  const next = /^next/i.test(match.text);
  const monday = nextWeekday(addDays(today, 1), 1);
  if (/weekend$/i.test(match.text)) return startingOn(match, nextWeekday(next ? monday : today, 6));
  if (/week$/i.test(match.text)) return startingOn(match, next ? monday : today);
  const month = next ? (monthOf(today) % 12) + 1 : monthOf(today);
  return { start: match.start, end: match.end, month, date: null, note: null };
}

function season(text: string): Period | undefined {
  const [match] = findAll(text, SEASON);
  const name = (match?.groups["season"] ?? match?.groups["season2"])?.toLowerCase();
  const month = Object.entries(SEASON_MONTHS).find(([word]) => word === name)?.[1];
  if (!match || !month) return undefined;
  const note = `"${name ?? ""}" is taken as ${monthName(month)}, as in the northern hemisphere.`;
  return { start: match.start, end: match.end, month, date: null, note };
}

export function findPeriod(text: string, today: string): Period | undefined {
  return feast(text, today) ?? namedMonth(text, today) ?? coming(text, today) ?? season(text);
}
