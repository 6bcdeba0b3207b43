// The words for all that has no figure and no name: ways of travelling, classes, needs and tastes.
import type { Cabin, CostKind, TravelMode, TravelStyle } from "@tripmate/contracts";
import { COUNT, parseNumber } from "@tripmate/travel/parse/numbers";
import {
  anyOf,
  blank,
  BLANK,
  findAll,
  pattern,
  type Match,
  type Span,
} from "@tripmate/travel/parse/text";
import { WORK } from "@tripmate/travel/business";
import { placesIn } from "../places/claims.ts";
import type { Sheet } from "../sheet.ts";
import { section, type Claim, type Setting } from "../statement.ts";
import type { Name } from "./names.ts";
import { denialOf } from "./roles.ts";

interface Use {
  match: Match;
  /** False after "no", "fewer", "not into" and the like. */
  wanted: boolean;
  /** Whether it is said of a draft. */
  editing: boolean;
  before: string;
  /** Whether a place that is not on the route follows: "no need to fly to Seattle". */
  leadsAway: boolean;
  /** Whether something booked stands earlier in the sentence. */
  followsBooking: () => boolean;
}

/** Null leaves the words unread. */
type Meaning = (use: Use) => Claim | Claim[] | null;

const entry = (words: string, meaning: Meaning) => ({
  phrase: pattern`(?<!\p{L})${anyOf(words)}(?!\p{L})`,
  meaning,
});
const always =
  (claim: Claim | Claim[]): Meaning =>
  ({ wanted }) =>
    wanted ? claim : null;
const table = <Key extends string>(
  rows: Partial<Record<Key, string>>,
  meaning: (key: Key) => Meaning,
) => (Object.entries(rows) as [Key, string][]).map(([key, words]) => entry(words, meaning(key)));

const FLIGHTS = "(?:flights?|air ?fares?|plane tickets|planes?|tickets|travel)";
const STAYS =
  "(?:hotels?|accommodation|lodging|airbnb|apartment|flat|villa|place to stay|rooms?|stays?|hostel)";
const OURS = "(?:(?:the|our|my|a|any|own|both) )*";
const IS_SETTLED =
  "(?:'s)?(?: (?:is|are|already|all|been|have|has|now|both)){0,3}:? (?:booked|sorted|covered|arranged|paid(?: for)?|bought|done|taken care of|not needed)";
const HAS_SETTLED = `(?:(?:already )?(?:booked|bought|sorted|paid for)|already (?:have|got)|(?:don'?t|do not) need|no need for) ${OURS}`;
const BOTH = `(?:${FLIGHTS} (?:and|&|\\+|or) ${OURS}${STAYS}|${STAYS} (?:and|&|\\+|or) ${OURS}${FLIGHTS})`;
const LEAVES_OUT = `(?:excl(?:uding|udes|\\.)?|(?:not|doesn't|does not) (?:includ\\w+|count\\w*|cover\\w*)|(?<=${BLANK},? )(?:plus|without|before|\\+)|on top of|apart from) ${OURS}(?:international )?`;
const ON_TOP = "(?: are| is)? (?:not included|excluded|extra|separate|on top|aside)";
const booked = (what: "flights" | "stays"): Claim => ({ kind: "booked", what });
const excludes = (cost: CostKind): Claim => ({ kind: "budget_excludes", cost });

const STYLES: Record<TravelStyle, string> = {
  "mid-range": "mid[ -]?(?:range|priced), moderate(?:ly priced)?, comfortable, nothing fancy",
  luxury:
    "luxur(?:y|ious), high[ -]end, upscale, lavish, premium, fancy(?= hotel), splurge, top[ -]end",
  budget: `cheap(?:ly|est)?, backpack(?:ing|ers?), shoestring, hostels?, low[ -](?:cost|budget), affordable, inexpensive, economical, frugal,
    on a (?:tight )?budget(?! of| ${BLANK}), tight budget, budget(?=[ -](?:trip|travel|friendly|holiday|vacation|hotels?|stays?|style|tour|accommodation))`,
};

export const styleOfStars = (stars: number): TravelStyle =>
  stars >= 5 ? "luxury" : stars >= 3 ? "mid-range" : "budget";

/** The style that a free-text `style` field stands for. */
export function styleNamed(text: string): TravelStyle | undefined {
  if (/^(?:budget|economy)$/i.test(text)) return "budget";
  const stars = pattern`(${COUNT})[ -]star`.exec(text)?.[1];
  return stars
    ? styleOfStars(parseNumber(stars))
    : (Object.keys(STYLES) as TravelStyle[]).find((style) =>
        pattern`\b${anyOf(STYLES[style])}\b`.test(text),
      );
}

const BETTER =
  "(?:nicer|better|fancier|posher|smarter|classier|more (?:luxurious|upscale|upmarket|comfortable|expensive))";
const CHEAPER =
  "(?:cheaper|simpler|less (?:expensive|fancy|pricey|costly)|more (?:affordable|basic|modest))";
/** "This one's simpler" asks for nothing. */
const DESCRIBES = pattern`(?:(?<!let)'s|\b(?:is|are|was|were|looks?|seems?)) (?:much |a (?:bit|lot) )?$`;
const step =
  (by: number, of: "style" | "hotel_class"): Meaning =>
  ({ wanted, editing, before, match }) => {
    const isRemark = DESCRIBES.test(before) && !/^(?:too|not|over) /i.test(match.text);
    return wanted && editing && !isRemark ? { kind: "restyle", step: by, of } : null;
  };

const MODES: Record<TravelMode, string> = {
  train: "trains?(?! station), rail(?:ways?)?, eurostar, shinkansen, interrail\\w*",
  car: "driv(?:e|ing), road[ -]?trip, by car, self[ -]driv(?:e|ing), (?:our|my|the) (?:own )?car",
  bus: "bus(?:es)?, coach(?:es)?",
  taxi: "(?:by )?(?:taxis?|cabs?|ubers?)(?: (?:and|or) (?:taxis?|cabs?|ubers?))?",
  ferry: "ferr(?:y|ies), by boat",
  flight: "by (?:air|plane), fly(?:ing)?, flights?, (?:aero|air)?planes?",
};

const WANTS_MORE = pattern`\b(?:more|add|some|includ|love|like|want|into|focus|fancy|interested|prefer)`;

const PURPOSES = {
  business: WORK,
  honeymoon: "honeymoon(?:ing)?",
  anniversary: "anniversary",
  wedding: "wedding",
  birthday: "birthday, (?:hen|stag) (?:do|party), bachelor(?:ette)? party",
  pilgrimage: "pilgrimage, umrah, hajj",
  "family visit":
    "(?:visit(?:ing)?|see) (?:my |our )?(?:family|relatives|parents|friends?|sister|brother|son|daughter)",
  leisure: "leisure, for (?:fun|pleasure)",
};

const NEEDS = {
  accessible:
    "(?:(?:uses?|in|needs?) an? )?wheelchair(?: user| access\\w*)?, accessib\\w+, disabled, step[ -]free, (?:limited|reduced) mobility, mobility \\w+, bad (?:knees?|hip), crutches, walking (?:stick|frame), (?:uses? an? )?(?:walker|powerchair)(?: user)?",
  vegetarian: "vegetarians?, veggie",
  vegan: "vegans?",
  halal: "halal",
  kosher: "kosher",
  "gluten-free": "gluten[ -]free, co?eliac",
  allergy: "(?:\\w+ )?allerg(?:y|ies), allergic to \\w+",
  "assistance dog": "(?:assistance|guide|service) (?:dog|animal)s?",
};

const INTERESTS = {
  museums: "museums?",
  art: "art, galler(?:y|ies)",
  history: "histor(?:y|ic|ical), heritage, ruins, castles",
  culture: "cultur(?:e|al)",
  architecture: "architecture",
  temples: "temples, shrines, churches",
  food: "(?:street )?food(?:ies?)?, cuisine, culinary, restaurants, eating, tapas",
  wine: "wines?(?: tasting)?, winer(?:y|ies), vineyards?",
  nightlife: "nightlife, (?:night)?clubs, clubbing, bars, partying",
  shopping: "shopping",
  markets: "markets",
  beach: "(?<!(?:near|nearer|by|to|on) the )beach(?:es)?, seaside",
  "theme parks": "(?:theme|amusement) parks?",
  nature: "nature, outdoors?, (?:national )?parks, gardens, scenery, waterfalls",
  hiking: "hik(?:e|es|ing), trekking, mountains",
  wildlife: "wildlife, safaris?, birdwatching",
  diving: "diving, scuba, snorkell?ing",
  surfing: "surf(?:ing)?",
  skiing: "ski(?:ing)?, snowboarding",
  adventure: "adventure, rafting",
  photography: "photograph(?:y|ers?)",
  music: "music, concerts",
  wellness: "spas?, wellness, yoga",
  romantic: "romantic",
  family: "(?:family|kid|child)[ -]friendly, family",
};

/** The first entry to match some words has them. */
const VOCABULARY = [
  entry("(?:suits?|works?)(?: for)?(?: us| me)? better", () => []),
  entry(`${BOTH}${IS_SETTLED}, ${HAS_SETTLED}${BOTH}`, () => [booked("flights"), booked("stays")]),
  entry(`(?<=${BLANK} )on the ground`, () => excludes("flights")),
  entry(`${LEAVES_OUT}${BOTH}, ${BOTH}${ON_TOP}`, () => [excludes("flights"), excludes("stays")]),
  ...table<CostKind>(
    { flights: FLIGHTS, stays: STAYS, food: "(?:food|meals)" },
    (cost) => () => excludes(cost),
  ).map(({ phrase, meaning }) => ({
    phrase: pattern`(?<!\p{L})${LEAVES_OUT}${phrase.source}|${phrase.source}${ON_TOP}`,
    meaning,
  })),
  entry(`${FLIGHTS}${IS_SETTLED}, ${HAS_SETTLED}${FLIGHTS}`, () => booked("flights")),
  entry(
    `${STAYS}${IS_SETTLED}, ${HAS_SETTLED}${STAYS}, no ${STAYS}(?: needed)?,
    stay(?:ing)? (?:with|at) ${OURS}(?:friends?|family|relatives|parents|sister|brother|them)`,
    () => booked("stays"),
  ),
  ...table(
    { flights: FLIGHTS, stays: STAYS },
    (what) =>
      ({ followsBooking }) =>
        followsBooking() ? booked(what) : null,
  ).map(({ phrase, meaning }) => ({
    phrase: pattern`\b(?:so|as) (?:is|are) ${OURS}${phrase.source}|${phrase.source} (?:too|as well)(?! \p{L})`,
    meaning,
  })),
  entry(
    `(?<count>${COUNT})(?: x)? (?:(?:hotel|double|twin|single|separate|family) )?(?:bed)?room(?:s|\\(s\\))?`,
    ({ match }) => ({
      kind: "rooms",
      count: Math.max(1, parseNumber(match.groups["count"] ?? "")),
    }),
  ),
  entry(`(?<count>[1-5]|one|two|three|four|five)[ -]?stars?`, ({ match, wanted }) => {
    const stars = parseNumber(match.groups["count"] ?? "");
    return wanted ? { kind: "hotel_class", stars, style: styleOfStars(stars) } : null;
  }),
  ...table<Cabin>(
    {
      premium_economy: "premium economy",
      economy: "economy(?: class)?, coach class",
      business: "business[ -]class, (?:fly\\w*|flights?|upgrade \\w+)(?: in| to)? business",
      first: "first[ -]class",
    },
    (cabin) =>
      ({ wanted }) =>
        wanted ? { kind: "cabin", cabin } : [],
  ),
  entry(
    `${BETTER} (?:\\w+ )?(?:${STAYS}|places? to stay), upgrade ${OURS}${STAYS}, ${STAYS} up a (?:notch|level|step|class), ${STAYS} (?:(?!not|never)\\w+ ){0,3}(?:${BETTER}|too (?:basic|cheap|shabby|budget)), (?:stay )?somewhere ${BETTER}`,
    step(1, "hotel_class"),
  ),
  entry(
    `${CHEAPER} (?:${STAYS}|places? to stay), downgrade ${OURS}${STAYS}, ${STAYS} down a (?:notch|level|step|class), ${STAYS} (?:(?!not|never)\\w+ ){0,3}(?:${CHEAPER}|too (?:expensive|fancy|pricey|posh|dear)), (?:stay )?somewhere ${CHEAPER}`,
    step(-1, "hotel_class"),
  ),
  entry(
    `(?:different|another|other) (?:hotel|stay)s?, change the hotel, (?:don'?t|do not) like (?:the|that|this) (?:hotel|stay)`,
    ({ editing }) => (editing ? { kind: "another_stay", stop: null } : null),
  ),
  entry(
    `(?<=(?:something|afford|it|bit|little|go) )${BETTER}, (?!better)${BETTER}, upgrade(?! (?:the|our|my|to)), too (?:cheap|basic), not (?:luxurious|nice|fancy|good) enough, go upmarket, go up a (?:notch|level|step|class), splash out, treat ourselves`,
    step(1, "style"),
  ),
  entry(
    `${CHEAPER}, too (?:expensive|costly|pricey|dear|fancy), save (?:some )?money, over budget, spend less, (?:lower|reduce|cut|trim) (?:the )?(?:costs?|prices?|total),
    (?:bring|get|keep) (?:the )?(?:costs?|price|total) down`,
    step(-1, "style"),
  ),
  entry(
    `(?:no|remove the|drop the|forget the|unlimited) (?:budget(?! hotel| airline)(?: limit| cap)?|limit), money(?: is|'s)? no object`,
    () => ({ kind: "lift_budget" }),
  ),
  entry(
    `(?:nice|good|decent|lovely|central|quiet|boutique) (?:hotels?|place to stay)`,
    always({ kind: "wish", about: "stay" }),
  ),
  ...table(STYLES, (style) => always({ kind: "style", style })),
  entry(
    `(?:hire|rental|rented) car, (?:hir|rent)(?:e|ing)? a car, car (?:hire|rental), campervan, motorhome`,
    ({ wanted }) => ({ kind: "mode", mode: "car", wanted, local: true }),
  ),
  entry("overland, by land", always({ kind: "mode", mode: "flight", wanted: false })),
  ...table(MODES, (mode) => ({ wanted, match, leadsAway }) => {
    if (leadsAway) return null;
    // Flights and taxis come up in passing, where a train is named as the way to travel.
    const isInPassing = (mode === "flight" || mode === "taxi") && !/^by /i.test(match.text);
    return wanted && isInPassing ? null : { kind: "mode", mode, wanted };
  }),
  entry(
    `(?:other|opposite) way (?:a)?round, revers(?:e|ed)(?: the)?(?: order| route)?, (?:swap|flip|switch) the (?:order|two|cities|stops), opposite order, backwards`,
    ({ editing }) => (editing ? { kind: "reverse" } : null),
  ),
  ...table(NEEDS, (name) => always({ kind: "need", name })),
  ...table(PURPOSES, (name) => ({ wanted, editing, match }) => {
    const isRemark = editing && !/trip|for |leisure|honeymoon/i.test(match.text);
    return wanted && !isRemark ? { kind: "purpose", name } : null;
  }),
  entry(
    "relax(?:ed|ing|ation)?, slow(?:er)?(?:[ -]paced?| down)?, leisurely, easy[ -]?going, take it easy, laid[ -]back, chill(?:ed)?, gentle, unhurried, too (?:packed|busy|rushed|hectic|full)",
    always({ kind: "pace", pace: "relaxed" }),
  ),
  entry(
    "(?:action[ -])?packed, fast[ -]paced, busy, rush(?:ed|ing)?, hectic, as much as possible",
    ({ wanted }) => ({ kind: "pace", pace: wanted ? "packed" : "relaxed" }),
  ),
  ...table(INTERESTS, (name) => ({ wanted, editing, before }) => {
    if (!wanted) return { kind: "avoid", name, place: null };
    return !editing || WANTS_MORE.test(before) ? { kind: "interest", name } : null;
  }),
  entry("sightseeing, (?:no|not) more than, in (?:that|this) order", () => []),
  entry(
    "day return, (?:back|home|return\\w*)(?: again)? (?:the same|that|same) (?:day|evening|night)(?! or)",
    always({ kind: "length", days: 1 }),
  ),
  entry(
    "weather, forecast, climate, temperatures?, what to (?:pack|wear), pack(?:ing)?(?: list| tips)?",
    always(section("weather_agent")),
  ),
  entry(
    `costs?, costings?, prices?, how much, estimate, breakdown`,
    always(section("budget_agent")),
  ),
];

/** `names` are kept out of it: the Museum of Modern Art is no taste for art. */
export function readVocabulary(sheet: Sheet, setting: Setting, names: readonly Name[]): void {
  const editing = setting.draft?.brief.kind === "itinerary";
  const route = placesIn(setting).map(({ name }) => name);
  const isNamedAsAStop = (name: Name) =>
    /\b(?:in|visit|(?<!fly |flying |flights? )to) $/i.test(sheet.before(name));
  const hasOtherStop = names.some(isNamedAsAStop);
  const isAway = ({ matches }: Name, denial: Span | null) =>
    editing
      ? !matches.some(({ name }) => route.includes(name))
      : hasOtherStop && denial !== null && /\bneed\b/i.test(sheet.slice(denial));
  const masked = (rest: string) => blank(rest, names);
  let text = masked(sheet.rest());
  for (const { phrase, meaning } of VOCABULARY) {
    const matches = findAll(text, phrase);
    for (const match of matches) {
      const denial = denialOf(sheet, match);
      const next = names.find(({ start }) => start >= match.end);
      const leadsAway =
        next !== undefined &&
        /^ (?:to|into|via|through) $/i.test(text.slice(match.end, next.start).slice(0, 12)) &&
        isAway(next, denial);
      const { sentence } = sheet.clauseOf(match);
      const followsBooking = () =>
        sheet.found.some(
          ({ claim, start }) =>
            claim.kind === "booked" && start >= sentence.start && start < match.start,
        );
      const claims = meaning({
        followsBooking,
        match,
        wanted: !denial,
        editing,
        before: sheet.before(match),
        leadsAway,
      });
      if (claims) sheet.state(claims, match, ...(denial ? [denial] : []));
    }
    if (matches.length > 0) text = masked(sheet.rest());
  }
}
