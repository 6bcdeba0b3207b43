import { pattern } from "@tripmate/travel/parse/text";
import type { Sheet } from "../sheet.ts";
import type { Setting } from "../statement.ts";
import type { Cast } from "./roles.ts";

const LEADS_ON = /^ ?(?<link>to|>|-) ?(?:the )?$/i;
const SOMEBODY_FROM = pattern`\b(?:friend|client|colleague|cousin|sister|brother|team)s? (?:\w+ )?from $`;

/** The word or sign between a place and the next, if it makes them a route. */
function linkAfter(sheet: Sheet, name: Cast, places: readonly Cast[]): string | undefined {
  const next = places[places.indexOf(name) + 1];
  return next && LEADS_ON.exec(sheet.text.slice(name.end, next.start))?.groups?.["link"];
}

/** Of the places that are said to be a start, the likeliest: the writer's own, and a city before a country. */
export function statedOrigin(sheet: Sheet, places: readonly Cast[]): Cast | undefined {
  const starts = places.filter(({ role }) => role === "origin" || role === "home");
  function merit(name: Cast): number {
    const isCity = name.matches[0]?.kind !== "country";
    const isAnothers = SOMEBODY_FROM.test(sheet.before(name));
    // With two starts, "from Lisbon to Porto" is the tour and not the way to it.
    const opensTheTour = starts.length > 1 && linkAfter(sheet, name, places) !== undefined;
    return (
      (isCity ? 4 : 0) -
      (isAnothers ? 3 : 0) -
      (opensTheTour ? 2 : 0) +
      (name.role === "origin" ? 1 : 0)
    );
  }
  return starts.toSorted((a, b) => merit(b) - merit(a))[0];
}

/** The A of "A to B". A dash makes a route only of airports, or in talk of flights. */
export function startOfRoute(sheet: Sheet, places: readonly Cast[]): Cast | undefined {
  return places.find((name) => {
    if (/\b(?:flights?|trains?) between $/i.test(sheet.before(name))) return true;
    const link = name.role === "none" && !name.follows && linkAfter(sheet, name, places);
    const isFlown =
      name.matches[0]?.matched === "airport" || /\b(?:fl[iy]|return)/i.test(sheet.text);
    return link === "-" ? isFlown : Boolean(link);
  });
}

/** In "Glasgow instead of Leeds", said of a trip from Leeds, Glasgow is the new start. */
export function swappedOrigin(places: readonly Cast[], { draft }: Setting): Cast | undefined {
  const isRuledOut = ({ role, matches }: Cast) =>
    role === "avoid" && matches.some(({ name }) => name === draft?.brief.origin?.name);
  return places.length === 2 && places.some(isRuledOut)
    ? places.find(({ role }) => role !== "avoid")
    : undefined;
}
