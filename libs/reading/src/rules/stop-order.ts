// The order that a text asks for its stops.
import type { Place } from "@tripmate/contracts";
import { anyOf, pattern, type Span } from "@tripmate/travel/parse/text";
import { contains } from "@tripmate/travel/places";
import { spanOf, type Sheet } from "../sheet.ts";
import type { Claim } from "../statement.ts";
import type { NamedStop } from "./roles.ts";

const IN_TURN = pattern`\b${anyOf("then, followed by, before, after(?:wards)?, on to, finally, first, in that order, order")}\b`;

const nameOf = ({ located }: NamedStop) => located?.place.name ?? "";

function anchorOf(stop: NamedStop): [Claim, Span][] {
  if (stop.role !== "first" && stop.role !== "last") return [];
  return [[{ kind: "order", names: [nameOf(stop)], anchor: stop.role }, spanOf(stop, stop.cue)]];
}

export function orderClaims(
  sheet: Sheet,
  stops: readonly NamedStop[],
  editing: boolean,
): [Claim, Span][] {
  const holdsAStop = (area: Place) =>
    stops.some(({ located }) => located && contains(area, located.place));
  const placed = stops.filter(({ located }) => located && !holdsAStop(located.place));
  const anchors = placed.flatMap(anchorOf);
  const free = placed.filter((stop) => !["last", "return_from"].includes(stop.role));
  const names = [...new Set(free.map(nameOf))];
  if (names.length < 2) return anchors;

  const span = spanOf(...free);
  const words = sheet.slice(sheet.around(span));
  const isPair = names.length === 2;
  const link = sheet.text.slice(free[0]?.end, free[1]?.start);
  const isSwap = isPair && /\b(?:swap|switch|flip)\b/i.test(words) && /^ (?:and|&) $/i.test(link);
  if (editing && isSwap) return [[{ kind: "reverse", names }, span]];

  const startsElsewhere = free.slice(1).some(({ role }) => role === "first");
  if (startsElsewhere || !IN_TURN.test(words)) return anchors;
  const isBackwards = isPair && /^ (?:\w+ ){0,3}after $/i.test(link);
  const inTurn = isBackwards ? names.toReversed() : names;
  return [[{ kind: "order", names: inTurn, anchor: null }, span], ...anchors];
}
