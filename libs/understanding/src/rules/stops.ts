// The stops, with the time at each and their order.
import type { Place } from "@tripmate/contracts";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import { anyOf, pattern, type Span } from "@tripmate/travel/parse/text";
import { contains } from "@tripmate/travel/places";
import { sum } from "@tripmate/travel/sum";
import { assume } from "../assumptions.ts";
import { lengthClaim, stayOf } from "../figures.ts";
import { stopClaim } from "../places/claims.ts";
import { kmToNearest, type Located } from "../places/locate.ts";
import { spanOf, type Sheet } from "../sheet.ts";
import { unread, type Claim } from "../statement.ts";
import type { Cast } from "./roles.ts";
import type { Length } from "./timing.ts";

export interface NamedStop extends Cast {
  located: Located | null;
}

const LENGTH_THEN_PLACE = pattern`^(?: (?:stay|trip|each))? (?:in|at|on|for|to|around|exploring|visiting|off|from) (?:the )?$`;
const PLACE_THEN_LENGTH = pattern`^(?: for | x ?|,? ?[(:=-] ?| (?:down |up )?to | by | (?:is|gets|needs|deserves|should be|should have) )(?:just |only |about )?$`;
const BARE_BEFORE = pattern`(?<count>${COUNT}|\ba couple|\ba single night)(?: more)? (?:in|at|on|for) (?:the )?$`;
const BARE_AFTER = pattern`^(?: for | \(|: | )(?<count>${COUNT})(?=$|[),.]| and| then)`;
const THE_REST = pattern`\b(?:the )?(?:rest|remainder|remaining \w+|others?|extra \w+|spare \w+)(?: of (?:the|our) \w+)?(?: (?:can|should|goes|go|all))* (?:in|to|at|on|for) (?:the )?$`;
const MORE_TIME = pattern`\b(?:(?<more>more (?:time|days|nights)|longer)|less time|fewer (?:days|nights)) (?:in|at) $`;
const IN_TURN = pattern`\b${anyOf("then, followed by, before, after(?:wards)?, on to, finally, first, in that order, order")}\b`;
const OR = pattern`^,? (?:or|vs\.?|versus) (?:maybe )?$`;
/** A small town this far from every other stop is more likely a namesake of what was meant. */
const IMPLAUSIBLE_KM = 2500;

function bareLength(sheet: Sheet, stop: NamedStop, like: Length): Length | undefined {
  const [before, after] = [
    BARE_BEFORE.exec(sheet.before(stop)),
    BARE_AFTER.exec(sheet.after(stop, sheet.clauseOf(stop).sentence)),
  ];
  const written = (before ?? after)?.groups?.["count"];
  const span = before
    ? { start: stop.start - before[0].length, end: stop.start }
    : { start: stop.end, end: stop.end + (after?.[0].length ?? 0) };
  // "5 days in Rome for 2" is a party, which has been read by now, unless the first stop is put the same way.
  if (
    !written ||
    (!sheet.isFree(span) && like.start < stop.start && !/ for $/i.test(sheet.before(like)))
  )
    return undefined;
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
function pairUp(
  sheet: Sheet,
  stops: readonly NamedStop[],
  lengths: readonly Length[],
  editing: boolean,
) {
  const pairs = new Map<NamedStop, Length>();
  const gap = (from: Span, to: Span) =>
    from.end <= to.start && to.start - from.end < 30 ? sheet.text.slice(from.end, to.start) : "|";
  const placeFirst =
    (stops[0]?.start ?? 0) < (lengths[0]?.start ?? 0) && stops.length <= lengths.length;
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
  for (const stop of stops.filter((one) => like && !pairs.has(one))) {
    const length = like && bareLength(sheet, stop, like);
    if (length) pairs.set(stop, length);
  }
  return pairs;
}

/** "5 days in Rome and Florence" and "10 days in Italy, 3 in Rome" open with the whole trip's length. */
function isWhole(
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
  const isShared =
    !(editing && others.some((other) => sheet.clauseOf(other) !== sheet.clauseOf(stop))) &&
    neighbours.some(
      (other) =>
        !pairs.has(other) &&
        !(
          /then/i.test(sheet.slice(spanOf(stop, other))) &&
          length.nights !== null &&
          length.nights <= 3
        ),
    );
  const elsewhere = sum([...pairs].map(([other, { days }]) => (other === stop ? 0 : days)));
  return holdsOthers || (isShared && length.days >= elsewhere);
}

function orderClaims(sheet: Sheet, stops: readonly NamedStop[], editing: boolean): [Claim, Span][] {
  const placed = stops.filter(
    ({ located }) =>
      located &&
      !stops.some((other) => other.located && contains(located.place, other.located.place)),
  );
  const nameOf = ({ located }: NamedStop) => located?.place.name ?? "";
  const anchors = placed.flatMap((stop): [Claim, Span][] =>
    stop.role === "first" || stop.role === "last"
      ? [[{ kind: "order", names: [nameOf(stop)], anchor: stop.role }, spanOf(stop, stop.cue)]]
      : [],
  );
  const free = placed.filter((stop) => !["last", "return_from"].includes(stop.role));
  if (free.length < 2) return anchors;
  const span = spanOf(...free);
  const words = sheet.slice(sheet.around(span));
  const names = [...new Set(free.map(nameOf))];
  const isSwap =
    editing &&
    names.length === 2 &&
    /\b(?:swap|switch|flip)\b/i.test(words) &&
    /^ (?:and|&) $/i.test(sheet.text.slice(free[0]?.end, free[1]?.start));
  if (isSwap) return [[{ kind: "reverse", names }, span]];
  if (
    names.length < 2 ||
    !IN_TURN.test(words) ||
    free.some(({ role }, index) => role === "first" && index > 0)
  )
    return anchors;
  const isBackwards =
    names.length === 2 &&
    /^ (?:\w+ ){0,3}after $/i.test(sheet.text.slice(free[0]?.end, free[1]?.start));
  return [
    [{ kind: "order", names: isBackwards ? names.reverse() : names, anchor: null }, span],
    ...anchors,
  ];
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
  if (
    place &&
    !stop.prominent &&
    others.length > 0 &&
    kmToNearest(place, others) > IMPLAUSIBLE_KM &&
    !stop.text.includes(",")
  ) {
    return [
      unread(
        `The only ${place.name} in the atlas is in ${place.country_name}, far from the other stops, so it is left out.`,
      ),
    ];
  }
  if (place && editing && THE_REST.test(before))
    return [{ kind: "rest_to", stop: place }, cueOf(THE_REST)];
  const moreTime = editing && !length ? MORE_TIME.exec(before) : null;
  if (place && moreTime)
    return [
      { kind: "lengthen", days: moreTime.groups?.["more"] ? 1 : -1, stop: place, keepsTotal: true },
      cueOf(MORE_TIME),
    ];
  if (place && length && length.change !== null)
    return [{ kind: "lengthen", days: length.change, stop: place }, length];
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
  if (!length || lengths.length > 1 || stops.length !== 2 || !giver?.located || !taker?.located)
    return false;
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

/** States the stops, and returns the lengths that are the whole trip's. */
export function stateStops(
  sheet: Sheet,
  named: readonly NamedStop[],
  lengths: readonly Length[],
  editing: boolean,
): Length[] {
  // "New Zealand's South Island" and "Kyoto in Japan" are one place each.
  const qualifies = (area: NamedStop) =>
    named.some((inner) => {
      const gap =
        inner.start > area.start
          ? sheet.text.slice(area.end, inner.start)
          : sheet.text.slice(inner.end, area.start);
      const isJoined = inner.start > area.start ? /^(?:'s)? $/.test(gap) : gap === " in ";
      return (
        isJoined &&
        area.located &&
        inner.located &&
        contains(area.located.place, inner.located.place)
      );
    });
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

  const alternatives = stops.filter((stop, index) =>
    [
      [stops[index - 1], stop],
      [stop, stops[index + 1]],
    ].some(([a, b]) => a && b && OR.test(sheet.text.slice(a.end, b.start))),
  );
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
    if (stop.role === "return_from" && stop.located)
      sheet.note({ kind: "return_from", place: stop.located.place }, spanOf(stop, stop.cue));
    sheet.state({ ...claim, ...offered }, stop, ...spans);
  }
  for (const [claim, span] of orderClaims(sheet, stops, editing)) sheet.note(claim, span);
  for (const length of shared) sheet.state(lengthClaim(length), length);
  return lengths.filter(
    (length) => length !== each && ![...pairs.values(), ...shared].includes(length),
  );
}
