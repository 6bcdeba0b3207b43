import { wordsOf } from "./names.ts";

/** The guide's tags, each with other words that people and listings use for it. */
const INTERESTS = {
  adventure: "adventurous rafting desert adrenaline",
  architecture: "building skyscraper bridge design",
  art: "gallery galleries painting sculpture",
  beach: "beaches sea seaside island coast sun surf surfing swimming",
  culture: "cultural theatre theater opera music festival",
  diving: "dive scuba snorkel snorkeling snorkelling reef",
  family: "families kid child children zoo aquarium",
  food: "foodie eating cuisine culinary restaurant gastronomy wine",
  hiking: "hike trek trekking trail",
  history: "historic historical heritage ruin ancient castle fort palace memorial",
  markets: "bazaar souk",
  mountains: "hill snow ski skiing alps himalaya",
  museums: "exhibition",
  nature: "park garden lake waterfall forest scenery outdoor",
  nightlife: "party partying bar club clubbing",
  romance: "romantic honeymoon couple anniversary",
  shopping: "shop mall fashion",
  temples: "shrine church churches cathedral mosque monastery spiritual pilgrimage religious",
  views: "viewpoint tower observatory photography",
  wellness: "spa yoga relax relaxing relaxation onsen",
  wildlife: "safari animal bird whale",
};

type Interest = keyof typeof INTERESTS;
export const TAGS = Object.keys(INTERESTS) as Interest[];

const singular = (word: string): string => word.replace(/s$/, "");

/** The tags that some free text speaks of. */
export function interestsIn(text: string): Interest[] {
  const words = new Set(wordsOf(text).map(singular));
  return TAGS.filter((tag) =>
    [tag, ...INTERESTS[tag].split(" ")].some((word) => words.has(singular(word))),
  );
}
