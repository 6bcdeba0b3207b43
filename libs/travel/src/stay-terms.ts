// Whether a supplier's stay or restaurant is what a requirement asks for.
import type { RequirementOf, RoomType } from "@tripmate/contracts";
import { mentions, nameKey } from "./names.ts";

/** Suppliers and travellers have several words for one house rule. */
const RULE_WORDS: Record<string, RegExp> = {
  pets: /\b(pets?|dogs?|cats?|animals?|pupp(y|ies))\b/,
  smoking: /\bsmok/,
  parties: /\b(part(y|ies)|events?)\b/,
  visitors: /\b(visitors?|guests?)\b/,
  children: /\b(child(ren)?|kids?|infants?|bab(y|ies)|toddlers?)\b/,
};

function ruleOf(text: string): string {
  const key = nameKey(text).replace(/^no /, "");
  return Object.entries(RULE_WORDS).find(([, words]) => words.test(key))?.[0] ?? key;
}

/** The house rule that forbids `thing`, in the supplier's words. */
export function ruleAgainst(thing: string, forbids: readonly string[] = []): string | undefined {
  return forbids.find((rule) => ruleOf(rule) === ruleOf(thing));
}

/** The house rule that keeps out these children. "Children under 10" lets in older ones. */
export function ruleAgainstChildren(
  { children, child_ages }: { children: number; child_ages: readonly number[] },
  forbids: readonly string[] = [],
): string | undefined {
  const youngest = child_ages.length < children ? 0 : Math.min(...child_ages);
  return forbids
    .filter((rule) => children > 0 && ruleOf(rule) === "children")
    .find((rule) => {
      const stated = /\d+/.exec(rule)?.[0];
      return youngest < Number(stated ?? (/infant|bab|toddler/i.test(rule) ? 3 : Infinity));
    });
}

export function isRoomTypeAsked(type: RoomType, asked: RequirementOf<"room_type">): boolean {
  return (type === asked.room_type) !== (asked.wanted === false);
}

const cuisineKey = (name: string) => nameKey(name).replace(/ (food|cuisine|restaurants?)$/, "");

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
