import { addDays, daysBetween, monthOf } from "@tripmate/travel/calendar";
import type { DatesReading } from "@tripmate/travel/parse/dates";
import type { Duration } from "@tripmate/travel/parse/durations";
import { anyOf, pattern, textAfter, textBefore } from "@tripmate/travel/parse/text";
import { settle, type Draft } from "./draft.ts";

const IT_BY = String.raw`(?: \w+){0,2} by`;
const GROWS = anyOf(
  `add, another, extra, (?:extend|lengthen|increase)${IT_BY}, longer by, extend(?: it)?`,
);
const SHRINKS = anyOf(`cut, drop, remove, lose, (?:shorten|reduce|cut)${IT_BY}, shorter by`);
const GROWS_BEFORE = pattern`\b${GROWS} $`;
const SHRINKS_BEFORE = pattern`\b${SHRINKS} $`;
const MOVES_LATER = pattern`\b(?:postpone|delay|push)(?: \w+){0,3} $`;
const MOVES_EARLIER = pattern`\b(?:forward|earlier) by $`;

/** The days that a length adds or takes away, or null if it states a new length. */
export function changeIn(text: string, length: Duration): number | null {
  const [before, after] = [textBefore(text, length), textAfter(text, length)];
  const own = text.slice(length.start, length.end);
  const days = length.nights ?? length.days;
  const shrinks = /\b(?:fewer|less)\b/i.test(own) || /^ (?:shorter|less|fewer)\b/i.test(after);
  if (shrinks || SHRINKS_BEFORE.test(before)) return -days;
  const grows =
    /\b(?:more|extra|additional|another)\b/i.test(own) || /^ (?:longer|more|extra)\b/i.test(after);
  return grows || GROWS_BEFORE.test(before) ? days : null;
}

/** The days by which "a week later" moves the trip. */
function shiftIn(text: string, length: Duration): number | null {
  const [before, after] = [textBefore(text, length), textAfter(text, length)];
  if (/^ (?:earlier|sooner)\b/i.test(after) || MOVES_EARLIER.test(before)) return -length.days;
  return /^ later\b/i.test(after) || MOVES_LATER.test(before) ? length.days : null;
}

export function setDays(draft: Draft, days: number, note: string | null = null): void {
  if (days < 1) {
    draft.problems.push("The trip needs at least one day.");
    return;
  }
  const { reading } = draft;
  draft.days = reading.days = days;
  if (reading.start_date && reading.end_date) {
    reading.end_date = addDays(reading.start_date, days - 1);
  }
  settle(draft, "Length", note);
}

function setStart(draft: Draft, start: string): void {
  const { reading } = draft;
  reading.start_date = start;
  reading.end_date &&= addDays(start, draft.days - 1);
  reading.month = monthOf(start);
}

function shiftDates(draft: Draft, days: number): void {
  const start = draft.brief.start_date && addDays(draft.brief.start_date, days);
  if (!start) {
    draft.problems.push("The trip has no dates to move. Give a start date.");
  } else if (start < draft.state.request.today) {
    draft.problems.push("That would start the trip in the past.");
  } else {
    setStart(draft, start);
    settle(draft, "Dates");
  }
}

/** `lengths` are those that belong to no single stop. */
export function editLength(draft: Draft, text: string, lengths: readonly Duration[]): void {
  // "Next weekend" moves a trip; it does not cut it to two days.
  const stated = lengths.filter((length) => !/\b(?:this|next) $/i.test(textBefore(text, length)));
  for (const length of stated) {
    const [shift, change] = [shiftIn(text, length), changeIn(text, length)];
    if (shift !== null) shiftDates(draft, shift);
    else if (change !== null) setDays(draft, draft.days + change);
    else setDays(draft, length.days, length.note);
    draft.understood.push(length);
  }
}

export function editDates(draft: Draft, { start, end, month, notes, spans }: DatesReading): void {
  if (spans.length === 0) return;
  draft.understood.push(...spans);
  const { reading } = draft;
  const from = start ?? draft.brief.start_date;
  if (!start && !end && notes.some((note) => note.includes("left out"))) {
    draft.problems.push(...notes.map((note) => `Dates: ${note}`));
    return;
  }
  if (end && from && end < from) {
    draft.problems.push("That end date is before the trip starts.");
    return;
  }
  if (start) setStart(draft, start);
  if (end && from) setDays(draft, daysBetween(from, end) + 1);
  if (end) reading.end_date = end;
  if (!start && !end) Object.assign(reading, { start_date: null, end_date: null, month });
  settle(draft, "Dates", ...notes);
}
