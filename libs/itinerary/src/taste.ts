import type { Sight } from "@tripmate/contracts";
import {
  describes,
  isKind,
  isStrenuous,
  LIMITED_MOBILITY,
  NEGATED,
  tagsIn,
} from "@tripmate/travel/interests";
import { findNamed, nameKey } from "@tripmate/travel/names";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import type { Trip } from "./trip.ts";

const CHILDREN = /\b(kids?|child(ren)?|toddlers?|bab(y|ies)|family)\b/;
const UNHURRIED = /\b(relax|slow|leisurely|easy|lazy|chill)/;
const PACKED = /\b(packed|fast|busy|intense)\b/;

const HOURS_PER_DAY = { gentle: 6, usual: 8, packed: 9.5 };

/** How far up the guide's order one liked tag moves a sight. */
const LIKED_PLACES = 6;
/** The first sights are what a place is known for, and count as liked by everyone. */
const LANDMARKS = 2;
const BEFORE_ALL_OTHERS = -1000;

export interface Taste {
  liked: string[];
  /** Sights asked for by name. */
  wanted: string[];
  hoursPerDay: number;
  children: boolean;
  limitedMobility: boolean;
  avoids: (sight: Pick<Sight, "name" | "note" | "tags">) => boolean;
}

export function tasteOf({ preferences, purpose, brief, findings }: Trip): Taste {
  const { wishes, requirements } = brief;
  // Visiting one's family says nothing of who travels or what they like.
  const telling = purpose === null || /\bvisit/i.test(purpose) ? [] : [purpose];
  const keys = [...preferences, ...telling].map(nameKey);
  const liked = [...keys.filter((key) => !NEGATED.test(key)), ...wishes.include.filter(isKind)];
  // Turning down a stay in Shinjuku says nothing against the sights named after it.
  const stays = [
    ...(findings.hotel_agent?.options ?? []),
    ...allOf(requirements, "avoid").filter(({ as_stay }) => as_stay),
  ].map(({ name }) => name);
  const unwanted = [
    ...wishes.avoid.filter((name) => !stays.includes(name)),
    ...keys.filter((key) => NEGATED.test(key)).map((key) => key.replace(NEGATED, "")),
  ];
  const said = liked.join(" ");
  const children = CHILDREN.test(said) || Boolean(lastOf(requirements, "party")?.children);
  const limitedMobility = LIMITED_MOBILITY.test(said);
  const gentle = children || limitedMobility || UNHURRIED.test(said);
  const unpackedHours = gentle ? HOURS_PER_DAY.gentle : HOURS_PER_DAY.usual;
  return {
    liked: [...new Set(liked.flatMap(tagsIn))],
    wanted: wishes.include.filter((wish) => !isKind(wish)),
    hoursPerDay: PACKED.test(said) ? HOURS_PER_DAY.packed : unpackedHours,
    children,
    limitedMobility,
    avoids: (sight) =>
      unwanted.some((text) => describes(text, sight)) ||
      (limitedMobility && isStrenuous(sight)) ||
      (children && sight.tags[0] === "nightlife" && !said.includes("nightlife")),
  };
}

/** The guide's order, with named sights first, liked ones moved up and unwanted ones gone. */
export function rankSights(sights: readonly Sight[], taste: Taste): Sight[] {
  const wanted = taste.wanted.map((name) => findNamed(sights, name));
  const placeOf = (sight: Sight): number => {
    if (wanted.includes(sight)) return BEFORE_ALL_OTHERS;
    const position = sights.indexOf(sight);
    const matches = sight.tags.filter((tag) => taste.liked.includes(tag)).length;
    const likedTags = position < LANDMARKS ? Math.max(1, matches) : matches;
    return likedTags === 0 ? position : position / 2 - likedTags * LIKED_PLACES;
  };
  return sights
    .filter((sight) => wanted.includes(sight) || !taste.avoids(sight))
    .toSorted((a, b) => placeOf(a) - placeOf(b));
}
