import type { Sight } from "@tripmate/contracts";
import { BUILT_IN, type Destination } from "./destinations.ts";
import { interestsIn } from "./interests.ts";
import { isSameSight, keyOf } from "./names.ts";
import type { Article, CreditedListing } from "./wikivoyage/article.ts";

const MOST_SIGHTS = 40;

/**
 * The built-in guide knows which sights are famous and how long they take, so it sets the order.
 * Wikivoyage describes those that it lists, and adds the rest.
 */
export function mergeSights(known: Destination | undefined, article: Article | undefined): Sight[] {
  const listings = article?.sights ?? [];
  const famous = known?.sights ?? [];
  // A listing of the Acropolis Museum is kept from describing the Acropolis.
  const famousKeys = new Set(famous.map(({ name }) => keyOf(name)));
  const unclaimed = listings.filter(({ name }) => !famousKeys.has(keyOf(name)));

  const sights = famous.map((sight): Sight => {
    const listing =
      listings.find(({ name }) => keyOf(name) === keyOf(sight.name)) ??
      unclaimed.find((candidate) => describes(candidate, sight.name));
    if (!listing) return { ...sight, url: null, source: BUILT_IN };
    const { note, url, source } = listing;
    const at = listing.at ?? sight.at;
    return note === null
      ? { ...sight, at, url, source: BUILT_IN }
      : { ...sight, note, at, url, source };
  });

  for (const listing of unclaimed) {
    if (sights.length >= MOST_SIGHTS) break;
    if (sights.some((sight) => describes(listing, sight.name))) continue;
    const { name, area, note, at, url, source, heading } = listing;
    const tags = interestsIn(`${name} ${heading}`);
    sights.push({ name, area, note, tags, hours: null, at, url, source });
  }
  return sights;
}

function describes({ name, otherNames }: CreditedListing, sight: string): boolean {
  return [name, ...otherNames].some((candidate) => isSameSight(candidate, sight));
}
