// The words that point to one day of a trip, or to a time in it.
import { PartOfDay } from "@tripmate/contracts";
import { clockTime } from "@tripmate/travel/clock";
import { readDates } from "@tripmate/travel/parse/dates";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { WEEKDAYS } from "@tripmate/travel/parse/reckoned-days";
import { findAll, pattern, type Span } from "@tripmate/travel/parse/text";
import type { When } from "./statement.ts";

const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const PART = "(?:morning|afternoon|evening|night)";

const NUMBERED = pattern`\bday (?<number>${COUNT})(?! (?:days|nights))(?:'s)?`;
const ORDINAL = String.raw`(?<ordinal>${ORDINALS.join("|")}|last|final|\d\d?(?=st|nd|rd|th))(?:st|nd|rd|th)?`;
const COUNTED_OFF = pattern`\b${ORDINAL} (?:full )?(?:day|${PART})\b(?:'s)?`;
const WEEKDAY = pattern`(?<!\b(?:next|this|easter|good) )\b(?<weekday>${WEEKDAYS.join("|")})day\b(?:'s)?(?! after| before|,? (?:the )?\d\d?(?![:.\d]| ?[ap]m))`;
const PART_OF_DAY = pattern`\b(?:(?<morning>morning|breakfast|sunrise|dawn)|(?<afternoon>afternoon|lunch)|(?<evening>evening|night|dinner|sunset))\b`;

export function findWhen(text: string, today: string): (Span & { when: When }) | null {
  const [match] = [NUMBERED, COUNTED_OFF, WEEKDAY].flatMap((phrase) => findAll(text, phrase));
  if (!match) {
    const { start, end, spans } = readDates(text, today);
    return start && !end && spans[0] ? { ...spans[0], when: { date: start } } : null;
  }
  const { number, ordinal = "", weekday } = match.groups;
  const span = { start: match.start, end: match.end };
  if (weekday) return { ...span, when: { weekday: WEEKDAYS.indexOf(weekday.toLowerCase()) } };
  if (/first/i.test(ordinal)) return { ...span, when: { edge: "first" } };
  if (/last|final/i.test(ordinal)) return { ...span, when: { edge: "last" } };
  const day = parseNumber(number ?? ordinal) || ORDINALS.indexOf(ordinal.toLowerCase()) + 1;
  return { ...span, when: { day } };
}

export function findPart(text: string): (Span & { part: PartOfDay }) | null {
  const [match] = findAll(text, PART_OF_DAY);
  const part = PartOfDay.options.find((name) => match?.groups[name]);
  return match && part ? { start: match.start, end: match.end, part } : null;
}

const HALF_DAY = String.raw` ?(?<half>[ap])\.?m\b\.?`;
const TIME = pattern`(?<![\d.,:/])\b(?<hour>[01]?\d|2[0-3])(?:(?:[:h]|\.(?=\d\d ?[ap]\.?m))(?<minute>[0-5]\d)(?!\d)|(?= ?[ap]\.?m\b| o'clock))(?:${HALF_DAY}| o'clock)?|\b(?:noon|midday)\b`;

/** `half` is the "a" of "am" or the "p" of "pm". */
function hourOfDay(hour: number, half: string | undefined): number {
  if (!half) return hour;
  return (hour % 12) + (/p/i.test(half) ? 12 : 0);
}

export function findTimes(text: string): (Span & { time: string })[] {
  return findAll(text, TIME).map(({ start, end, groups: { hour = "12", minute = "0", half } }) => {
    const hours = hourOfDay(Number(hour), half);
    return { start, end, time: clockTime(hours + Number(minute) / 60) };
  });
}
