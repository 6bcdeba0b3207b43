import type { Sight } from "@tripmate/contracts";
import { findNamed, mentions, nameKey, sameName } from "@tripmate/travel/names";
import type { Trip } from "./trip.ts";

/** The guide's tags, each with other words that people use for it. */
const TAG_WORDS: Record<string, string> = {
  adventure: "adrenaline rafting outdoor",
  architecture: "building design",
  art: "gallery galleries",
  beach: "beaches seaside coast swimming surfing",
  culture: "cultural tradition",
  diving: "snorkelling snorkeling scuba",
  family: "kid child children toddler",
  food: "foodie eating cuisine culinary restaurant gastronomy wine",
  hiking: "hike trek trekking",
  history: "historic historical heritage ruin castle",
  markets: "market bazaar",
  mountains: "mountain skiing",
  museums: "museum",
  nature: "park garden outdoor scenery",
  nightlife: "bar club clubbing party partying",
  romance: "romantic honeymoon anniversary",
  shopping: "shop mall",
  temples: "temple shrine church churches mosque spiritual pilgrimage",
  views: "view photography viewpoint",
  wellness: "spa yoga onsen relaxation",
  wildlife: "animal safari zoo",
};

const FILLER = new Set("a an any some more lot lots of and the many good local".split(" "));
const NEGATED = /^(no|not|avoid|without|skip|less|fewer) /;
const CHILDREN = /\b(kids?|child(ren)?|toddlers?|bab(y|ies)|family)\b/;
const LIMITED_MOBILITY = /\b(wheelchair|disabled|accessib|mobility|elderly|senior)/;
const UNHURRIED = /\b(relax|slow|leisurely|easy|lazy|chill)/;
const PACKED = /\b(packed|fast|busy|intense)\b/;

const HOURS_PER_DAY = { gentle: 6, usual: 8, packed: 9.5 };

/** How far up the guide's order one liked tag moves a sight. */
const LIKED_PLACES = 6;
/** The first sights are what a place is known for, and count as liked by everyone. */
const LANDMARKS = 2;
const BEFORE_ALL_OTHERS = -1000;

function tagsOfWord(word: string): string[] {
  const forms = [word, word.replace(/s$/, "")];
  return Object.entries(TAG_WORDS)
    .filter(([tag, words]) => [tag, ...words.split(" ")].some((known) => forms.includes(known)))
    .map(([tag]) => tag);
}

export const tagsIn = (text: string): string[] => nameKey(text).split(" ").flatMap(tagsOfWord);

/** "museums" names a kind of sight; "British Museum" names one. */
function isKind(text: string): boolean {
  const words = nameKey(text).split(" ");
  return words.every((word) => FILLER.has(word) || tagsOfWord(word).length > 0);
}

export interface Taste {
  liked: string[];
  /** Sights asked for by name. */
  wanted: string[];
  hoursPerDay: number;
  children: boolean;
  limitedMobility: boolean;
  avoids: (sight: Pick<Sight, "name" | "tags">) => boolean;
}

export function tasteOf({ preferences, purpose, brief: { wishes }, findings }: Trip): Taste {
  // Visiting one's family says nothing of who travels or what they like.
  const telling = purpose === null || /\bvisit/i.test(purpose) ? [] : [purpose];
  const keys = [...preferences, ...telling].map(nameKey);
  const liked = [...keys.filter((key) => !NEGATED.test(key)), ...wishes.include.filter(isKind)];
  // Turning down a stay in Shinjuku says nothing against the sights named after it.
  const stays = (findings.hotel_agent?.options ?? []).map(({ name }) => name);
  const unwanted = [
    ...wishes.avoid.filter((name) => !stays.includes(name)),
    ...keys.filter((key) => NEGATED.test(key)).map((key) => key.replace(NEGATED, "")),
  ];
  const said = liked.join(" ");
  const children = CHILDREN.test(said);
  const limitedMobility = LIMITED_MOBILITY.test(said);
  const unwantedTags = [
    ...unwanted.filter(isKind).flatMap(tagsIn),
    ...(limitedMobility ? ["hiking", "adventure"] : []),
  ];
  const gentle = children || limitedMobility || UNHURRIED.test(said);
  const unpackedHours = gentle ? HOURS_PER_DAY.gentle : HOURS_PER_DAY.usual;
  return {
    liked: [...new Set(liked.flatMap(tagsIn))],
    wanted: wishes.include.filter((wish) => !isKind(wish)),
    hoursPerDay: PACKED.test(said) ? HOURS_PER_DAY.packed : unpackedHours,
    children,
    limitedMobility,
    avoids: ({ name, tags }) =>
      unwanted.some((text) => sameName(name, text) || mentions(name, text)) ||
      tags.some((tag) => unwantedTags.includes(tag)) ||
      (children && tags[0] === "nightlife" && !said.includes("nightlife")),
  };
}

/** The preferences, such as "vegan", that neither the guide's tags nor the pace can serve. */
export function unservedPreferences(preferences: readonly string[]): string[] {
  const served = [NEGATED, CHILDREN, LIMITED_MOBILITY, UNHURRIED, PACKED, /^sightseeing$/];
  return preferences.filter(
    (text) => tagsIn(text).length === 0 && !served.some((pattern) => pattern.test(nameKey(text))),
  );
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
