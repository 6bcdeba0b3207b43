import type { TravelStyle } from "@tripmate/contracts";
import { anyOf, BLANK, findAll, pattern, textBefore, type Span } from "@tripmate/travel/parse/text";

/** A wording that was found, under the name that the constraints give it. */
export interface TasteMention<Name extends string = string> extends Span {
  name: Name;
  /** False after "no", "fewer", "not into" and the like. */
  wanted: boolean;
}

const STYLES: Record<TravelStyle, string> = {
  "mid-range": "mid[ -]?range, moderate(?:ly priced)?, (?:3|three|4|four)[ -]star, comfortable",
  luxury:
    "luxur(?:y|ious), (?:5|five)[ -]star, high[ -]end, upscale, lavish, premium, fancy(?= hotel)",
  budget: `cheap(?:ly|est)?, backpack(?:ing|ers?), shoestring, hostels?, low[ -](?:cost|budget),
    affordable, inexpensive, frugal, on a (?:tight )?budget(?! of| ${BLANK}), tight budget,
    budget[ -](?:trip|travel|friendly|holiday|vacation|hotels?|stays?|style|tour)`,
};

const PURPOSES = {
  business: `business(?![ -]class), work trip, for work, clients?, conference, meetings?,
    trade (?:show|fair), offsite, summit(?= in), workshop, interview`,
  honeymoon: "honeymoon",
  anniversary: "anniversary",
  wedding: "wedding",
  pilgrimage: "pilgrimage, umrah, hajj",
  "family visit": "visit(?:ing)? (?:my |our )?(?:family|relatives|parents)",
  leisure: "leisure, for (?:fun|pleasure)",
};

const INTERESTS = {
  museums: "museums?",
  art: "art, galler(?:y|ies)",
  history: "histor(?:y|ic|ical), heritage, ruins, castles",
  culture: "cultur(?:e|al)",
  architecture: "architecture",
  temples: "temples, shrines, churches",
  food: "food(?:ies?)?, cuisine, culinary, restaurants, eating",
  wine: "wines?, winer(?:y|ies), vineyards?",
  nightlife: "nightlife, clubs, clubbing, bars, partying",
  shopping: "shopping",
  markets: "markets",
  beach: "beach(?:es)?, seaside",
  nature: "nature, outdoors?, parks, gardens, scenery, waterfalls",
  hiking: "hik(?:e|es|ing), trekking, mountains",
  wildlife: "wildlife, safaris?, birdwatching",
  diving: "diving, scuba, snorkell?ing",
  surfing: "surf(?:ing)?",
  skiing: "ski(?:ing)?, snowboarding",
  adventure: "adventure, rafting",
  photography: "photograph(?:y|ers?)",
  music: "music, concerts",
  relaxation: "relax(?:ed|ing|ation)?, spas?, wellness, slow(?:er)?[ -]paced?",
  romantic: "romantic",
  family: "kids?, child(?:ren)?, toddlers?, family[ -]friendly",
  sightseeing: "sightseeing",
  "road trip": "road[ -]?trip",
  vegetarian: "vegetarian",
  vegan: "vegan",
  halal: "halal",
  kosher: "kosher",
  "gluten-free": "gluten[ -]free",
  accessible: "wheelchair, accessible, disabled, step[ -]free, limited mobility",
  pets: "pets?, dogs?",
};

const DISLIKE =
  anyOf(`no, not, without, avoid(?:ing)?, skip(?:ping)?, hates?, dislike, fewer, less, drop,
  remove, nothing, too (?:many|much), don'?t`);
const FILLER =
  anyOf(`the, any, all, more, a, too, so, many, much, want, like, need, into, interested, in,
  care, for, about, big, on, really, fan, of, enjoy, \\w+ (?:or|nor)`);
const NEGATED = pattern`\b${DISLIKE}(?: ${FILLER}){0,4} $`;

function findTastes<Name extends string>(
  text: string,
  table: Record<Name, string>,
): TasteMention<Name>[] {
  const names = Object.keys(table).filter((name): name is Name => name in table);
  return names.flatMap((name) =>
    findAll(text, pattern`\b${anyOf(table[name])}\b`).map(({ start, end }) => ({
      start,
      end,
      name,
      wanted: !NEGATED.test(textBefore(text, { start, end })),
    })),
  );
}

/** The first style that is asked for. */
export function findStyle(text: string): TasteMention<TravelStyle> | undefined {
  const wanted = findTastes(text, STYLES).filter((taste) => taste.wanted);
  return wanted.sort((a, b) => a.start - b.start)[0];
}

/** The style that a free-text `style` field stands for. */
export function styleNamed(text: string): TravelStyle | undefined {
  return /^(?:budget|economy)$/i.test(text) ? "budget" : findStyle(text)?.name;
}

export function findPurpose(text: string): TasteMention | undefined {
  return findTastes(text, PURPOSES).find((taste) => taste.wanted);
}

/** A caller or a model may give the purpose in any words: "Conference", "work". */
export function isBusiness(purpose: string | null): boolean {
  return purpose !== null && (/^work$/i.test(purpose) || findPurpose(purpose)?.name === "business");
}

export function findInterests(text: string): TasteMention[] {
  return findTastes(text, INTERESTS).sort((a, b) => a.start - b.start);
}
