import { counted } from "../render/text.ts";
import { COUNT, parseNumber } from "./numbers.ts";
import { anyOf, findAll, overlaps, pattern, textAfter, textBefore } from "./text.ts";
import type { Match, Span } from "./text.ts";

export interface Duration extends Span {
  /** Calendar days: five nights are six. */
  days: number;
  /** The number of nights, when that is how it was said. */
  nights: number | null;
  /** "offset" is a wait before the trip ("in two weeks"), and "other" is no length of a trip. */
  role: "length" | "offset" | "other";
  note: string | null;
}

const UNIT_DAYS = { day: 1, night: 1, week: 7, wk: 7, fortnight: 14, month: 30 };
const VAGUE_COUNTS = { another: 1, couple: 2, few: 3, several: 4, dozen: 12 };

const VAGUE = String.raw`\b(?:a )?(?:couple(?: of)?|few|several|dozen|another)`;
const QUANTITY = String.raw`(?:\b\d{1,2}\.5|${COUNT}|${VAGUE}|\b(?:half )?an?(?= ))`;
const HALF = "[ -]and[ -]a[ -]half";
const FILLER = anyOf(
  "full, whole, entire, more, extra, fewer, less, additional, relaxing, short, single",
);
const UNIT = `(?<unit>${Object.keys(UNIT_DAYS).join("|")})s?`;
/** The start of a range such as "7-10", which "twenty-one" is not. */
const LOW_END = `(?:(?<low>${COUNT})(?<!ty(?=-)) ?(?:-|to|or) ?)?`;

const HOW_MANY = String.raw`${LOW_END}(?<count>${QUANTITY})(?<half>${HALF})?\+?`;
const MEASURED = pattern`${HOW_MANY}[ -]?(?:${FILLER} )?${UNIT}\b(?<halfAfter>${HALF})?`;
/** As tour operators and forms write it: "4N/5D", "5d", "Days: 5". */
const SHORTHAND = pattern`\b(?<count>\d{1,2})(?<unit>[dn])(?: ?/? ?(?<other>\d{1,2})[dn])?\b`;
const LABELLED = pattern`\b(?<unit>day|night)s ?[:=] ?(?<count>${COUNT})`;
const NAMED = [
  { phrase: pattern`\b(?:long|extended) weekend\b`, days: 3 },
  { phrase: pattern`\bweekend\b`, days: 2 },
  { phrase: pattern`\bweek[ -]?long\b|\bfor the week\b`, days: 7 },
  { phrase: pattern`\bfortnight\b`, days: 14 },
  { phrase: pattern`\bmonth[ -]?long\b`, days: 30 },
  { phrase: pattern`\bovernight (?:trip|stay|visit)\b|\bovernight(?= in)`, days: 2 },
  { phrase: pattern`(?<!(?:with|and|plus|including) a )\bday[ -]trip\b`, days: 1 },
];

/** The length of a name such as "weekend" is a guess up to this. A fortnight's is not. */
const LONGEST_GUESS_DAYS = 3;

const WAIT_BEFORE = pattern`\b(?:leav\w+|depart\w*|start\w*|going|fly\w*|travell?ing) in $`;
const WAIT_AFTER = pattern`^(?:'s?)? (?:from (?:now|today)|time\b)`;
const OTHER_BEFORE = pattern`\b(?:once|twice|times|hours|km|miles|every|per|last|past) $`;
const NOT_THE_TRIP = anyOf(
  "ago, old, pregnant, before, ahead, in advance, notice, pass, visa, forecast, rail pass",
);
const OTHER_AFTER = pattern`^[ -]${NOT_THE_TRIP}\b`;

function roleOf(text: string, span: Span, days: number): Duration["role"] {
  const [before, after] = [textBefore(text, span), textAfter(text, span)];
  const sideTrip =
    days === 1 && /\b(?:with|and|plus|including) $/i.test(before) && /^[ -]trip/i.test(after);
  if (sideTrip || OTHER_BEFORE.test(before) || OTHER_AFTER.test(after)) return "other";
  return WAIT_BEFORE.test(before) || WAIT_AFTER.test(after) ? "offset" : "length";
}

function lookUp(table: Record<string, number>, text: string): number | undefined {
  return Object.entries(table).find(([word]) => text.toLowerCase().includes(word))?.[1];
}

function measure(text: string, match: Match): Duration {
  const { count = "", unit = "", low, half, halfAfter, other } = match.groups;
  const vague = lookUp(VAGUE_COUNTS, count);
  const quantity = (vague ?? parseNumber(count)) + ((half ?? halfAfter) ? 0.5 : 0);
  // A fortnight has "night" in it, and is none.
  const unitDays = /^f/i.test(unit) ? UNIT_DAYS.fortnight : (lookUp(UNIT_DAYS, unit) ?? 1);
  const length = Math.ceil(quantity * unitDays);
  const nights = /^n/i.test(unit) && !other ? length : null;
  const days = nights === null ? Math.max(length, Number(other ?? 0)) : nights + 1;
  // In "June 3 - 10 days" the first number is a date's, not the low end of a range.
  const start = low && match.text.includes(" - ") ? match.start + low.length : match.start;
  const span = { start, end: match.end };
  const inexact = unitDays === UNIT_DAYS.month || !Number.isInteger(quantity);
  const guessed = inexact || [vague, low, nights].some(Boolean);
  const note = guessed
    ? `"${text.slice(start, match.end)}" is taken as ${counted(days, "day")}.`
    : null;
  return { ...span, days, nights, role: roleOf(text, span, days), note };
}

/** "A week and 3 days" is one length. */
function joinParts(text: string, durations: Duration[]): Duration[] {
  const joined: Duration[] = [];
  for (const duration of durations) {
    const previous = joined.at(-1);
    const link = previous ? text.slice(previous.end - 6, duration.start) : "";
    if (previous?.role === "length" && /weeks?,? (?:and )?$/i.test(link) && duration.days < 7) {
      joined.splice(-1, 1, { ...previous, end: duration.end, days: previous.days + duration.days });
    } else {
      joined.push(duration);
    }
  }
  return joined;
}

/** Every stretch of time in tidied text: those with a number in order, then the named ones. */
export function findDurations(text: string): Duration[] {
  const measured = [MEASURED, SHORTHAND, LABELLED]
    .flatMap((expression) => findAll(text, expression))
    .sort((a, b) => a.start - b.start)
    .map((match) => measure(text, match));
  const durations = joinParts(text, measured);
  for (const { phrase, days } of NAMED) {
    const [match] = findAll(text, phrase);
    if (!match || durations.some((duration) => overlaps(duration, match))) continue;
    const { start, end } = match;
    const guessed = days <= LONGEST_GUESS_DAYS;
    const note = guessed ? `"${match.text}" is taken as ${counted(days, "day")}.` : null;
    durations.push({ start, end, days, nights: null, role: "length", note });
  }
  return durations;
}
