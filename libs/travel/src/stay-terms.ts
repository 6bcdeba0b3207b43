// Whether a supplier's stay or restaurant is what a requirement asks for.
import type { Brief, RequirementOf, RoomType, Stay } from "@tripmate/contracts";
import { mentions, nameKey, sameName } from "./names.ts";

/** Suppliers and travellers have several words for one house rule. */
const RULE_WORDS: Record<string, RegExp> = {
  pets: /\b(pets?|dogs?|cats?|animals?|pupp(y|ies))\b/,
  smoking: /\bsmok/,
  parties: /\b(part(y|ies)|events?)\b/,
  visitors: /\b(visitors?|guests?)\b/,
  children: /\b(child(ren)?|kids?|infants?|bab(y|ies)|toddlers?)\b/,
};

/** One rule may be about several things, as "no smoking or pets" is. */
function subjectsOf(text: string): string[] {
  const key = nameKey(text).replace(/^no /, "");
  const known = Object.entries(RULE_WORDS).filter(([, words]) => words.test(key));
  return known.length > 0 ? known.map(([subject]) => subject) : [key];
}

/** The house rule that forbids `thing`, in the supplier's words. */
export function ruleAgainst(thing: string, forbids: readonly string[] = []): string | undefined {
  const needed = subjectsOf(thing);
  return forbids.find((rule) => subjectsOf(rule).some((subject) => needed.includes(subject)));
}

/** The house rule that keeps out these children. "Children under 10" lets in older ones. */
export function ruleAgainstChildren(
  { children, child_ages }: { children: number; child_ages: readonly number[] },
  forbids: readonly string[] = [],
): string | undefined {
  const youngest = child_ages.length < children ? 0 : Math.min(...child_ages);
  return forbids
    .filter((rule) => children > 0 && subjectsOf(rule).includes("children"))
    .find((rule) => {
      const stated = /\d+/.exec(rule)?.[0];
      return youngest < Number(stated ?? (/infant|bab|toddler/i.test(rule) ? 3 : Infinity));
    });
}

export function isRoomTypeAsked(type: RoomType, asked: RequirementOf<"room_type">): boolean {
  return (type === asked.room_type) !== (asked.wanted === false);
}

/** These are no kind of American or Indian food, so each is made one word. */
const NAMESAKES = /\b(?:(?:latin|south|central) american|west indian)\b/g;

function cuisineKey(name: string): string {
  return nameKey(name)
    .replace(/ (food|cuisine|restaurants?)$/, "")
    .replace(NAMESAKES, (words) => words.replace(" ", ""));
}

/** "Indian" is served by a restaurant that lists "south_indian". */
export function servesCuisine(cuisines: readonly string[] | undefined, name: string): boolean {
  const wanted = ` ${cuisineKey(name)} `;
  return (cuisines ?? []).some((cuisine) => ` ${cuisineKey(cuisine)} `.includes(wanted));
}

/** Whether words such as "no Chinese food" or "not at Luigi's" are about this restaurant. */
export function isRestaurantMeant(
  words: string,
  { name, cuisines }: { name: string; cuisines?: string[] | undefined },
): boolean {
  return servesCuisine(cuisines, words) || mentions(name, words);
}

/** A hotel that was named or offered, whose cost is only that of a typical room. */
export function hasNoRate({ place, option_id, price }: Stay, { wishes }: Brief): boolean {
  return option_id ? !price : wishes.stays.some((wish) => sameName(wish.place, place));
}
