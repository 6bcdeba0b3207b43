// Lengths and dates. A length belongs to the stop beside it, or else to the whole trip.
import {
  addDays,
  formatDate,
  isoDate,
  monthOf,
  nextWeekday,
  yearOf,
} from "@tripmate/travel/calendar";
import { MONTH } from "@tripmate/travel/parse/date-mentions";
import { readDates } from "@tripmate/travel/parse/dates";
import { findDurations, type Duration } from "@tripmate/travel/parse/durations";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, blank, BLANK, findAll, pattern, type Span } from "@tripmate/travel/parse/text";
import { datesClaim, lengthClaim, shiftClaim, waitClaim } from "../figures.ts";
import { spanOf, type Sheet } from "../sheet.ts";
import { unread, type Setting } from "../statement.ts";
import { findWhen } from "../when.ts";
import { NOT_UNDERSTOOD } from "./leftovers.ts";

/** A stretch of time, with the days that it adds or takes away if it states no new length. */
export interface Length extends Duration {
  change: number | null;
}

const SOME_WORDS = String.raw`(?: [\p{L}']+){0,4}`;
const GROWS = pattern`\b${anyOf(`add(?: on)?, another, extra, tack on, (?:extend|lengthen|increase|longer)${SOME_WORDS} by, extend(?: it)?`)} $`;
const SHRINKS = pattern`\b${anyOf(`cut, drop, remove, lose, trim, shave, knock, (?:shorten|reduce|cut|trim|shorter)${SOME_WORDS} by`)} $`;
const LATER = pattern`\b(?:postpone|delay|push|back by|later by|put .* back|(?:move|shift) .* back)${SOME_WORDS} $`;
const EARLIER = pattern`\b(?:forward|earlier|up)(?: by)? $`;
const ALLOWANCE = pattern`^(?:'s?)? (?:off|(?:of )?(?:annual |paid )?(?:leave|pto|holiday|vacation)|free|available|to use|left)\b`;
const AT_HAND = "It is the time at hand, and not the trip's length.";
/** A number that borrows its unit from the time at hand: "15 days of leave, and I'd use four of them". */
const ONLY_SOME = pattern`(?<=\b(?:spare|use|spend|take|want|manage|need|make (?:it|that)) (?:only |just |about )?)(?<count>${COUNT})(?: of (?:them|those|these|it))?(?=$|[,.!]| in | for )`;
const OF_A_PART = pattern`^ (?:at|in|on|with|of|for|to|free|there|without)\b(?! (?:total|all|the (?:trip|end|start|holiday)|it|us|both|two)\b)`;
const SOMETHING_ELSE = pattern`^[ -](?:conference|course|pass|trek|hike|cruise|workshop|festival|wedding|meeting|layover)\b`;
const MOVES_THE_TRIP = pattern`\b(?:start|leav|depart|go|mov|shift|chang|dates?|instead|fly|travel|arriv|make it|push|postpone|resched|rather|set off|meant)`;

const STARTS_ON = String.raw`(?<=\b(?:start|leav|depart|go|set|fly|travel|arriv|mov|shift|push|chang|make)\w*(?: (?:it|out|off|on|to|the (?:start|trip|dates?))){0,4} )`;
const A_BARE_DAY = String.raw`(?:(?:the |a )?(?<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day)|the (?<day>\d\d?)(?:st|nd|rd|th))`;
const STARTS_ON_A_DAY = pattern`${STARTS_ON}${A_BARE_DAY}\b(?: (?<side>before|after)(?! \w))?(?!,? (?:of )?(?:the )?(?:\d|${MONTH})| ?-| (?:to|until|before|after|morning|evening|night))`;
const HALF_A_WEEK = 3;
const FIRST_DAY_SOUGHT: Partial<Record<string, number>> = { before: -7, after: 1 };
const IS_ANCHORED = pattern`\d|\b(?:${MONTH}|next|this|today|tomorrow|easter|christmas|year)\b`;

function changeIn(sheet: Sheet, length: Duration): number | null {
  const [before, own, after] = [sheet.before(length), sheet.slice(length), sheet.after(length)];
  const days = length.nights ?? length.days;
  if (
    /\b(?:fewer|less)\b/i.test(own) ||
    /^ (?:shorter|less|fewer|off|too long)\b/i.test(after) ||
    SHRINKS.test(before)
  ) {
    return -days;
  }
  const grows =
    /\b(?:more|extra|additional|another)\b/i.test(own) || /^ (?:longer|more|extra)\b/i.test(after);
  return grows || GROWS.test(before) ? days : null;
}

/** The days by which "a week later" moves the trip. Coming home later lengthens it instead. */
function shiftIn(sheet: Sheet, length: Duration): number | null {
  const [before, after] = [sheet.before(length), sheet.after(length)];
  if (/^ (?:earlier|sooner|forward)\b/i.test(after) || EARLIER.test(before)) return -length.days;
  return /^ (?:later|back)\b/i.test(after) || LATER.test(before) ? length.days : null;
}

const withWordAfter = (sheet: Sheet, span: Span): Span => ({
  start: span.start,
  end:
    span.end +
    (/^(?:'s?)? (?:shorter|less|fewer|longer|more|extra|earlier|sooner|later|forward|from now|from today|time)\b/i.exec(
      sheet.after(span),
    )?.[0].length ?? 0),
});

/** Takes every stretch of time out of the text, and returns those that are the trip's or a stop's. */
export function findLengths(sheet: Sheet, today: string, editing: boolean): Length[] {
  // The "a month" of "3,200 a month" is a rate.
  const isRate = (span: Span) =>
    /^an? /i.test(sheet.slice(span)) &&
    sheet.rest({ start: span.start - 2, end: span.start }) === `${BLANK} `;
  const text = sheet.rest();
  const durations = findDurations(text).filter(
    (duration) =>
      duration.role !== "other" &&
      !(isRate(duration) && /\d/.test(sheet.before(duration).slice(-10))),
  );
  const hasSeveral = durations.length > 1;
  const lengths: Length[] = [];
  for (const duration of durations.slice(0, 40)) {
    const [before, after] = [sheet.before(duration), sheet.after(duration)];
    const span = withWordAfter(sheet, duration);
    const shift = editing ? shiftIn(sheet, duration) : null;
    const isWait =
      duration.role === "offset" ||
      (/\bin (?:about )?$/i.test(before) && (hasSeveral || /^\W*in $/i.test(before)));
    const isSomethingElse =
      SOMETHING_ELSE.test(after) ||
      (duration.days === 1 && /\btrip\b/i.test(sheet.slice(duration) + after.slice(0, 5)));
    if (shift !== null) {
      const isHomecoming = /\b(?:home|return\w*|come back|fly back)\b/i.test(before);
      const cue = /(?:postpone|delay|forward|earlier|later)(?: \w+)* $/i.exec(before)?.[0] ?? "";
      sheet.state(
        isHomecoming ? { kind: "lengthen", days: shift } : shiftClaim(shift, sheet.slice(duration)),
        { ...span, start: span.start - cue.length },
      );
    } else if (isWait) {
      sheet.state(waitClaim(duration, today), span);
    } else if (hasSeveral && !editing && ALLOWANCE.test(after)) {
      sheet.state(
        { kind: "context", reason: AT_HAND },
        { ...span, end: span.end + (ALLOWANCE.exec(after)?.[0].length ?? 0) },
      );
    } else if (!(isSomethingElse && (hasSeveral || editing))) {
      lengths.push({ ...duration, ...span, change: editing ? changeIn(sheet, duration) : null });
    }
  }
  const [whole] = lengths;
  const [part] =
    lengths.length === 1
      ? findAll(text, ONLY_SOME).filter(({ start }) => whole && start > whole.end)
      : [];
  if (whole && part) {
    const count = parseNumber(part.groups["count"] ?? "");
    sheet.state({ kind: "context", reason: AT_HAND }, whole);
    lengths[0] = {
      ...whole,
      start: part.start,
      end: part.end,
      days: count + Number(whole.nights !== null),
      nights: whole.nights && count,
      note: null,
    };
  }
  // "Next weekend" is both a length and a date, and in feedback only a date.
  const isDate = (length: Length) =>
    /\b(?:this|next|coming) $/i.test(sheet.before(length)) && /weekend/i.test(sheet.slice(length));
  sheet.take(...lengths.filter((length) => !isDate(length)));
  return lengths.filter((length) => !(editing && isDate(length)));
}

/** States the lengths that belong to no stop. A number outranks a word such as "weekend". */
export function stateLengths(sheet: Sheet, found: readonly Length[], editing: boolean): void {
  // In feedback, "a day at the beach" is a part of the trip and not all of it.
  const isAPart = (length: Length) => editing && OF_A_PART.test(sheet.after(length));
  const lengths = found.filter((length) => !isAPart(length));
  for (const part of found.filter(isAPart)) {
    const isOfASight = sheet.found.some(
      ({ claim, start }) => claim.kind === "sight" && start >= part.end && start < part.end + 6,
    );
    if (!isOfASight || part.days > 1) {
      sheet.state(unread(NOT_UNDERSTOOD), spanOf(...sheet.clauseOf(part).words));
    }
  }
  const isNamed = (length: Length) =>
    /^(?:long |extended )?weekend|^overnight|^day[ -]trip/i.test(sheet.slice(length));
  const exact = lengths.filter((length) => !isNamed(length));
  for (const length of exact.length > 0 ? exact : lengths.slice(0, 1)) {
    // Of "4 nights and 5 days", the days need no guess.
    if (
      length.nights !== null &&
      exact.some(({ nights, days }) => nights === null && days === length.days)
    ) {
      continue;
    }
    sheet.state(
      length.change === null ? lengthClaim(length) : { kind: "lengthen", days: length.change },
      length,
    );
  }
}

/** Said of a dated draft, "the Friday" and "the 22nd" are the ones nearest to its start. */
function readNearbyStart(sheet: Sheet, start: string, today: string): boolean {
  const [match] = findAll(sheet.rest(), STARTS_ON_A_DAY);
  if (!match) return false;
  const { weekday, day, side = "" } = match.groups;
  const from = addDays(start, FIRST_DAY_SOUGHT[side.toLowerCase()] ?? -HALF_A_WEEK);
  const when = weekday ? findWhen(weekday, today)?.when : undefined;
  const date =
    when && "weekday" in when
      ? nextWeekday(from, when.weekday)
      : isoDate(yearOf(start), monthOf(start), Number(day));
  if (sheet.found.some(({ claim }) => claim.kind === "shift")) {
    sheet.take(match);
  } else if (date && date >= today) {
    const notes = [`"${match.text}" is taken as ${formatDate(date)}.`];
    sheet.state(
      datesClaim({ start: date, end: null, month: monthOf(date), notes, spans: [] }),
      match,
    );
  }
  return true;
}

export function readTripDates(sheet: Sheet, { today, draft }: Setting, editing: boolean): void {
  const start = editing ? draft?.brief.start_date : null;
  if (start && readNearbyStart(sheet, start, today)) return;
  // In "I turn 40 on the 20th, so let's leave on 18 May", the first date is only the reason.
  const order =
    editing && sheet.clauses.find(({ text }) => MOVES_THE_TRIP.test(text) && /\d/.test(text));
  const dates = readDates(
    blank(sheet.rest(), order ? [{ start: 0, end: order.start }] : []),
    today,
  );
  const [first, ...others] = dates.spans;
  if (!first) return;
  const clause = sheet.clauseOf(first);
  const standsAlone =
    clause.words.filter((word) => word.start < first.start || word.start >= first.end).length <= 2;
  const isHomecoming =
    /\b(?:back|home|return)/i.test(sheet.before(first)) && !/\b(?:push|mov)/i.test(clause.text);
  if (editing && !dates.end && isHomecoming) return;
  if (start && /day\b/i.test(sheet.slice(first)) && !IS_ANCHORED.test(clause.text)) return;
  if (editing && !standsAlone && !dates.end && !MOVES_THE_TRIP.test(clause.text)) return;
  sheet.state(datesClaim(dates), first, ...others);
}
