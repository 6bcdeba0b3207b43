import { addDays, daysBetween, formatDate } from "@tripmate/travel/calendar";
import type { Duration } from "@tripmate/travel/parse/durations";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { pattern, textBefore, type Span } from "@tripmate/travel/parse/text";
import { sum } from "@tripmate/travel/sum";
import { assume, withdraw } from "./assumptions.ts";
import type { Reading } from "./reading.ts";

const LENGTH_THEN_PLACE = pattern`^ (?:in|at|for|to) (?:the )?$`;
const PLACE_THEN_LENGTH = pattern`^(?: for | to | ?[(:] ?| )$`;
/** The second length of "3 days in Rome and 2 in Florence". */
const BARE_LENGTH = pattern`(?<count>${COUNT}) in (?:the )?$`;

/** The length written right beside a place. */
export function lengthBeside(
  text: string,
  place: Span,
  lengths: readonly Duration[],
): Duration | undefined {
  return (
    lengths.find(({ end }) => LENGTH_THEN_PLACE.test(text.slice(end, place.start))) ??
    lengths.find(({ start }) => PLACE_THEN_LENGTH.test(text.slice(place.end, start)))
  );
}

export interface TripLength {
  days: number | null;
  note: string | null;
  /** The days of each place, where it has its own. */
  shares: (number | null)[];
}

/** The whole trip's length: the one that belongs to no place, or else the sum of those that do. */
export function tripLength(
  text: string,
  places: readonly Span[],
  lengths: readonly Duration[],
): TripLength {
  const beside = places.map((place) => lengthBeside(text, place, lengths));
  const shares = places.map((place, index) => {
    const own = beside[index];
    if (own) return own.nights ?? own.days;
    const bare = BARE_LENGTH.exec(textBefore(text, place))?.groups?.["count"];
    return bare && beside.some(Boolean) ? parseNumber(bare) : null;
  });
  const parts = shares.filter((share) => share !== null);
  const free = lengths.filter((length) => !beside.includes(length));
  const total = sum(parts);

  // Of "4 nights and 5 days", the days need no guess.
  const inDays = lengths.find(({ nights, days }) => nights === null && days === lengths[0]?.days);
  const whole = parts.length > 1 ? free.find(({ days }) => days >= total) : (inDays ?? lengths[0]);
  if (whole) {
    const ownShares = shares.map((share, index) => (beside[index] === whole ? null : share));
    return { days: whole.days, note: whole.note, shares: ownShares };
  }
  if (parts.length < 2) return { days: null, note: null, shares };
  const days = total + (beside.some((length) => length?.nights) ? 1 : 0);
  return { days, note: `the stays add up to ${days} days.`, shares };
}

/** Makes the dates and the length agree. Two dates outrank a length. */
export function reconcileLength(reading: Reading, today: string): Reading {
  const { start_date, end_date, days, assumptions } = reading;
  if (start_date && end_date) {
    const span = daysBetween(start_date, end_date) + 1;
    if (days === span) return reading;
    const note =
      days === null ? null : `the dates span ${span} days, which is used in place of ${days}.`;
    return {
      ...reading,
      days: span,
      assumptions: [...withdraw(assumptions, ["Length"]), ...assume("Length", note)],
    };
  }
  if (!end_date || !days) return reading;
  const start = addDays(end_date, 1 - days);
  const note =
    start < today
      ? `to end on time the trip starts on ${formatDate(start)}, which has passed.`
      : null;
  return { ...reading, start_date: start, assumptions: [...assumptions, ...assume("Dates", note)] };
}
