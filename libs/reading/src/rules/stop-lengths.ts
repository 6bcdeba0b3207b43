// Which length belongs to which stop, and which to the whole trip.
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { pattern, type Span } from "@tripmate/travel/parse/text";
import { contains } from "@tripmate/travel/places";
import { sum } from "@tripmate/travel/sum";
import { spanOf, type Sheet } from "../sheet.ts";
import type { NamedStop } from "./roles.ts";
import type { Length } from "./timing.ts";

const LENGTH_THEN_PLACE = pattern`^(?: (?:stay|trip|each|will do|is enough|is plenty|are enough))? (?:in|at|on|for|to|around|exploring|visiting|off|from) (?:the )?$`;
const PLACE_THEN_LENGTH = pattern`^(?: for | x ?|,? ?[(:=-] ?| (?:down |up )?to | by | (?:only )?(?:is|gets|needs|deserves|should be|should have) )(?:just |only |about )?(?:a )?$`;
const BARE_BEFORE = pattern`(?<count>${COUNT}|\ba couple|\ba single night)(?: more)? (?:in|at|on|for) (?:the )?$`;
const BARE_AFTER = pattern`^(?: for | \(|: | )(?<count>${COUNT})(?=$|[),.]| and| then)`;
const WIDEST_GAP = 30;
/** In "2 nights in Rome, then Florence", a stay this short is not the whole trip. */
const SHORT_STAY_NIGHTS = 3;

/** The "2" of "3 nights in Rome and 2 in Florence", which takes its unit from `like`. */
function bareLength(sheet: Sheet, stop: NamedStop, like: Length): Length | undefined {
  const before = BARE_BEFORE.exec(sheet.before(stop));
  const after = BARE_AFTER.exec(sheet.after(stop, sheet.clauseOf(stop).sentence));
  const written = (before ?? after)?.groups?.["count"];
  if (!written) return undefined;
  const span = before
    ? { start: stop.start - before[0].length, end: stop.start }
    : { start: stop.end, end: stop.end + (after?.[0].length ?? 0) };
  // "5 days in Rome for 2" is a party, which has been read by now, unless the first stop is put the same way.
  const isParty =
    !sheet.isFree(span) && like.start < stop.start && !/ for $/i.test(sheet.before(like));
  if (isParty) return undefined;
  const count = /couple/i.test(written) ? 2 : parseNumber(written);
  sheet.withdraw(span);
  return {
    ...like,
    ...span,
    days: count + Number(like.nights !== null),
    nights: like.nights === null ? null : count,
    note: null,
    change: null,
  };
}

/** "Give Vienna an extra night", and "Prague is too long, make it one night". */
function isSaidOf(sheet: Sheet, stop: Span, length: Span): boolean {
  const [own, other] = [sheet.clauseOf(stop), sheet.clauseOf(length)];
  if (/\b(?:trip|total|overall|whole|keep)\b/i.test(other.text)) return false;
  if (own === other) return !/\bit\b/i.test(sheet.before(length));
  return stop.start < length.start && /\btoo\b|enough/i.test(own.text);
}

/** The length that is written beside each stop. With no word between, the text's first pair sets the side. */
export function pairUp(
  sheet: Sheet,
  stops: readonly NamedStop[],
  lengths: readonly Length[],
  editing: boolean,
) {
  const pairs = new Map<NamedStop, Length>();
  const gap = (from: Span, to: Span) =>
    from.end <= to.start && to.start - from.end < WIDEST_GAP
      ? sheet.text.slice(from.end, to.start)
      : "|";
  const placeFirst =
    (stops[0]?.start ?? 0) < (lengths[0]?.start ?? 0) && stops.length <= lengths.length;
  // The surest link comes first.
  const links = [
    (stop: Span, length: Span) => LENGTH_THEN_PLACE.test(gap(length, stop)),
    (stop: Span, length: Span) => (placeFirst ? gap(stop, length) : gap(length, stop)) === " ",
    (stop: Span, length: Span) =>
      PLACE_THEN_LENGTH.test(gap(stop, length)) || gap(stop, length) === " ",
    (stop: Span, length: Span) => editing && stops.length === 1 && isSaidOf(sheet, stop, length),
  ];
  for (const isLinked of links) {
    for (const stop of stops.filter((one) => !pairs.has(one))) {
      const length = lengths.find(
        (one) => ![...pairs.values()].includes(one) && isLinked(stop, one),
      );
      if (length) pairs.set(stop, length);
    }
  }
  const [like] = pairs.values();
  if (!like) return pairs;
  for (const stop of stops.filter((one) => !pairs.has(one))) {
    const length = bareLength(sheet, stop, like);
    if (length) pairs.set(stop, length);
  }
  return pairs;
}

/** "5 days in Rome and Florence" and "10 days in Italy, 3 in Rome" open with the whole trip's length. */
export function isWhole(
  sheet: Sheet,
  stop: NamedStop,
  stops: readonly NamedStop[],
  pairs: ReadonlyMap<NamedStop, Length>,
  editing: boolean,
): boolean {
  const length = pairs.get(stop);
  if (!length || length.change !== null || /^ each/i.test(sheet.after(length))) return false;
  const area = stop.located?.place;
  const others = stops.filter((other) => other.located?.place.name !== area?.name);
  const holdsOthers =
    others.length > 0 &&
    others.every(({ located }) => area && located && contains(area, located.place));
  const neighbours = stops.filter(
    (other) => other.follows?.start === stop.start || other.start === stop.follows?.start,
  );
  const isShort = length.nights !== null && length.nights <= SHORT_STAY_NIGHTS;
  const comesAfterIt = (other: Span) => isShort && /then/i.test(sheet.slice(spanOf(stop, other)));
  const areSeparateEdits =
    editing && others.some((other) => sheet.clauseOf(other) !== sheet.clauseOf(stop));
  const isShared =
    !areSeparateEdits && neighbours.some((other) => !pairs.has(other) && !comesAfterIt(other));
  const elsewhere = sum([...pairs].map(([other, { days }]) => (other === stop ? 0 : days)));
  return holdsOthers || (isShared && length.days >= elsewhere);
}
