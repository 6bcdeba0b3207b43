import type { Offer } from "@tripmate/contracts";

interface Sorting<Own> {
  most: number;
  /** Offers of one kind differ in nothing that a requirement could turn on but their price. */
  kindOf: (offer: Own) => string;
  /** How many of it the party needs. */
  unitsOf?: (offer: Own) => number;
  /** The names of those that a draft has, or that were asked for. */
  needed: (name: string) => boolean;
}

export const OFFERS_KEPT = 60;

/**
 * A run keeps only so many of a search's offers: the cheapest of each kind, so that whatever could
 * be met still can, then the cheapest of all, then a spread of prices.
 */
export function keepOffers<Own extends Offer>(
  offers: readonly Own[],
  sorting: Sorting<Own>,
): Own[] {
  const { most, kindOf, unitsOf = () => 1, needed } = sorting;
  if (offers.length <= most) return [...offers];
  const costOf = (offer: Own) => (offer.usd ?? Number.MAX_SAFE_INTEGER) * unitsOf(offer);
  const byPrice = offers.toSorted((a, b) => costOf(a) - costOf(b));
  const cheapestOfKind = new Map(byPrice.toReversed().map((offer) => [kindOf(offer), offer]));
  const step = Math.ceil((3 * offers.length) / most);
  const kept = new Set([
    ...offers.filter(({ name }) => needed(name)).slice(0, most / 2),
    ...[...cheapestOfKind.values()].sort((a, b) => costOf(a) - costOf(b)),
    ...byPrice.slice(0, most / 2),
    ...byPrice.toReversed().filter((_, at) => at % step === 0),
    ...byPrice,
  ]);
  const chosen = new Set([...kept].slice(0, most));
  return offers.filter((offer) => chosen.has(offer));
}
