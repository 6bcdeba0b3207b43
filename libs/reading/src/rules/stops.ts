// The stops, with the time at each and their order.
import type { Place } from "@tripmate/contracts";
import { pattern, type Span } from "@tripmate/travel/parse/text";
import { contains } from "@tripmate/travel/places";
import { assume } from "../assumptions.ts";
import { lengthClaim, stayOf } from "../figures.ts";
import { stopClaim } from "../places/claims.ts";
import { kmToNearest } from "../places/locate.ts";
import { spanOf, type Sheet } from "../sheet.ts";
import { unread, type Claim } from "../statement.ts";
import type { NamedStop } from "./roles.ts";
import { isWhole, pairUp } from "./stop-lengths.ts";
import { orderClaims } from "./stop-order.ts";
import type { Length } from "./timing.ts";

const THE_REST = pattern`\b(?:the )?(?:rest|remainder|remaining \w+|others?|extra \w+|spare \w+)(?: of (?:the|our) \w+)?(?: (?:can|should|goes|go|all))* (?:in|to|at|on|for) (?:the )?$`;
const MORE_TIME = pattern`\b(?:(?<more>more (?:time|days|nights)|longer)|less time|fewer (?:days|nights)) (?:in|at) $`;
const OR = pattern`^,? (?:or|vs\.?|versus) (?:maybe )?$`;
/** A small town this far from every other stop is more likely a namesake of what was meant. */
const IMPLAUSIBLE_KM = 2500;

function isImplausible(stop: NamedStop, place: Place, others: readonly Place[]): boolean {
  const isQualified = stop.text.includes(",");
  if (stop.prominent || isQualified || others.length === 0) return false;
  return kmToNearest(place, others) > IMPLAUSIBLE_KM;
}

function claimFor(
  sheet: Sheet,
  stop: NamedStop,
  length: Length | undefined,
  others: readonly Place[],
  editing: boolean,
): [Claim, ...Span[]] {
  const place = stop.located?.place;
  const before = sheet.before(stop);
  const cueOf = (phrase: RegExp) => ({
    start: stop.start - (phrase.exec(before)?.[0].length ?? 0),
    end: stop.start,
  });
  if (place && isImplausible(stop, place, others)) {
    const where = `The only ${place.name} that is known is in ${place.country_name}`;
    return [unread(`${where}, far from the other stops, so it is left out.`)];
  }
  if (place && editing && THE_REST.test(before)) {
    return [{ kind: "rest_to", stop: place }, cueOf(THE_REST)];
  }
  const moreTime = editing && !length ? MORE_TIME.exec(before) : null;
  if (place && moreTime) {
    const days = moreTime.groups?.["more"] ? 1 : -1;
    return [{ kind: "lengthen", days, stop: place, keepsTotal: true }, cueOf(MORE_TIME)];
  }
  if (place && length && length.change !== null) {
    return [{ kind: "lengthen", days: length.change, stop: place }, length];
  }
  const isVague = length && /few|several/i.test(sheet.slice(length));
  const claim = stopClaim(stop.text, stop.located, {
    stay: length && !isVague ? stayOf(length) : null,
    only: editing && stop.role === "only",
  });
  return [claim, stop.cue, ...(length ? [length] : [])];
}

/** "Move a night from Rome to Florence", and "a night less in Rome, one more in Florence". */
function stateTransfer(
  sheet: Sheet,
  stops: readonly NamedStop[],
  lengths: readonly Length[],
): boolean {
  const [giver, taker] = stops;
  const [length] = lengths;
  if (!length || lengths.length > 1 || stops.length !== 2 || !giver?.located || !taker?.located) {
    return false;
  }
  const isMoved =
    /\b(?:from|off|out of|of) $/i.test(sheet.before(giver)) &&
    /\b(?:to|in|for) $/i.test(sheet.before(taker));
  if (!isMoved && (length.change ?? 0) >= 0) return false;
  const days = length.nights ?? length.days;
  const moves = [
    [giver.located.place, -days],
    [taker.located.place, days],
  ] as const;
  sheet.state(
    moves.map(([stop, by]) => ({ kind: "lengthen", days: by, stop, keepsTotal: true })),
    spanOf(length, giver, taker),
  );
  return true;
}

/** "New Zealand's South Island" and "Kyoto in Japan" are one place each. */
function isQualifier(sheet: Sheet, area: NamedStop, inner: NamedStop): boolean {
  if (!area.located || !inner.located) return false;
  const isJoined =
    inner.start > area.start
      ? /^(?:'s)? $/.test(sheet.text.slice(area.end, inner.start))
      : sheet.text.slice(inner.end, area.start) === " in ";
  return isJoined && contains(area.located.place, inner.located.place);
}

/** The stops that are offered as a choice: "Rome or Milan". */
function alternativesAmong(sheet: Sheet, stops: readonly NamedStop[]): NamedStop[] {
  const hasOrBetween = (left?: Span, right?: Span) =>
    left && right && OR.test(sheet.text.slice(left.end, right.start));
  return stops.filter(
    (stop, index) => hasOrBetween(stops[index - 1], stop) || hasOrBetween(stop, stops[index + 1]),
  );
}

/** States the stops, and returns the lengths that are the whole trip's. */
export function stateStops(
  sheet: Sheet,
  named: readonly NamedStop[],
  lengths: readonly Length[],
  editing: boolean,
): Length[] {
  const qualifies = (area: NamedStop) => named.some((inner) => isQualifier(sheet, area, inner));
  sheet.take(...named.filter(qualifies));
  const stops = named.filter((stop) => !qualifies(stop));
  if (editing && stateTransfer(sheet, stops, lengths)) return [];
  const pairs = pairUp(sheet, stops, lengths, editing);
  const isOnlyLength =
    !editing &&
    pairs.size === 1 &&
    lengths.length === 1 &&
    !sheet.found.some(({ claim }) => claim.kind === "dates" && claim.end) &&
    !/\b(?:then|rest)\b/i.test(sheet.text);
  const wholes = stops.filter((one) => isOnlyLength || isWhole(sheet, one, stops, pairs, editing));
  const shared = editing ? wholes.flatMap((stop) => pairs.get(stop) ?? []) : [];
  for (const stop of wholes) pairs.delete(stop);
  const each = lengths.find((length) => /^ (?:in )?each\b/i.test(sheet.after(length)));

  const alternatives = alternativesAmong(sheet, stops);
  const choices = alternatives.map(({ located, text }) => located?.place.name ?? text);
  for (const stop of stops) {
    const others = stops.flatMap(({ located }) =>
      located && located !== stop.located ? [located.place] : [],
    );
    const [claim, ...spans] = claimFor(sheet, stop, pairs.get(stop) ?? each, others, editing);
    const offered = alternatives.includes(stop) && {
      choices,
      notes: assume("Route", "a choice of places is offered, and all of them are taken."),
    };
    if (stop.role === "return_from" && stop.located) {
      sheet.note({ kind: "return_from", place: stop.located.place }, spanOf(stop, stop.cue));
    }
    sheet.state({ ...claim, ...offered }, stop, ...spans);
  }
  for (const [claim, span] of orderClaims(sheet, stops, editing)) sheet.note(claim, span);
  for (const length of shared) sheet.state(lengthClaim(length), length);
  return lengths.filter(
    (length) => length !== each && ![...pairs.values(), ...shared].includes(length),
  );
}
