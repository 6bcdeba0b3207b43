import type { Sight } from "@tripmate/contracts";
import { mentions, nameKey, sameName } from "./names.ts";

/** The guide's tags, each with other words that people use for it. */
const TAG_WORDS: Record<string, string> = {
  adventure: "adrenaline rafting outdoor",
  architecture: "building design",
  art: "gallery galleries",
  beach: "beaches seaside coast swimming surfing",
  culture: "cultural tradition",
  diving: "snorkelling snorkeling scuba",
  family: "kid child children toddler theme",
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
const CLIMBS = /\b(climb\w*|steep|stairs?|staircase|steps|hike|trek|summit|scramble|uphill)\b/i;

export const NEGATED = /^(no|not|avoid|without|skip|less|fewer) /;
export const LIMITED_MOBILITY = /\b(wheelchair|disabled|accessib|mobility|elderly|senior)/;

function tagsOfWord(word: string): string[] {
  const forms = [word, word.replace(/s$/, "")];
  return Object.entries(TAG_WORDS)
    .filter(([tag, words]) => [tag, ...words.split(" ")].some((known) => forms.includes(known)))
    .map(([tag]) => tag);
}

export const tagsIn = (text: string): string[] => nameKey(text).split(" ").flatMap(tagsOfWord);

/** "museums" names a kind of sight; "British Museum" names one. */
export function isKind(text: string): boolean {
  const words = nameKey(text).split(" ");
  return words.every((word) => FILLER.has(word) || tagsOfWord(word).length > 0);
}

/** Whether `text` names this sight, or its kind. */
export function describes(text: string, { name, tags }: Pick<Sight, "name" | "tags">): boolean {
  if (sameName(name, text) || mentions(name, text)) return true;
  if (!isKind(text)) return false;
  const kinds = tagsIn(text);
  return [...tags, ...tagsIn(name)].some((tag) => kinds.includes(tag));
}

/** Whether a sight has steps, or else is a hike or a climb as far as the guide's words tell. */
export function isStrenuous(sight: Pick<Sight, "name" | "note" | "tags" | "step_free">): boolean {
  const { name, note, tags, step_free } = sight;
  if (step_free !== undefined) return !step_free;
  return (
    tags.includes("hiking") || tags.includes("adventure") || CLIMBS.test(`${name} ${note ?? ""}`)
  );
}
