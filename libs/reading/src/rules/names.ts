// Finds the names in a text. What part each has in the trip is for roles.ts to say.
import type { PartOfDay, PlaceMatch } from "@tripmate/contracts";
import { isKind } from "@tripmate/travel/interests";
import { findNamed } from "@tripmate/travel/names";
import type { Span } from "@tripmate/travel/parse/text";
import { remembering } from "@tripmate/travel/remembering";
import { sightsOn } from "@tripmate/travel/sights";
import {
  isProminent,
  lookUpPlaces,
  lookUpSights,
  type AtlasEntry,
  type GuideSight,
  type ReadingTools,
} from "../places/atlas.ts";
import { worldAreaNamed } from "../places/world-areas.ts";
import { spanOf, type Sheet, type Word } from "../sheet.ts";
import type { Setting, When } from "../statement.ts";
import {
  AREA_WORDS,
  FRAMING_WORDS,
  FUNCTION_WORDS,
  LANDMARK_WORDS,
  LODGING_WORDS,
  NAME_PARTICLES,
  NEVER_A_PLACE,
} from "./words.ts";

export interface Name extends Span {
  text: string;
  words: Word[];
  matches: readonly PlaceMatch[];
  sights: readonly GuideSight[];
  /** The draft's sight or stay that it names. */
  planned: string | null;
  /** Whether it is ordinary English too, as "Nice" and "Split" are. */
  isWord: boolean;
  /** Whether it has a capital that no sentence's start explains. */
  proper: boolean;
  /** Whether it means a place even with no cue around it. */
  prominent: boolean;
  /** For a sight, the day that is given for it. */
  day?: { when: When | null; part: PartOfDay | null; spans: Span[] };
}

const LONGEST_NAME_WORDS = 5;
const LONGEST_RUN_WORDS = 8;
/** Past these, a text is no request, and its words are reported as unread. */
const MOST_LOOKED_UP = { exactly: 1500, loosely: 60 };
const JOINS_WORDS = /^(?:'s)?[ -]$|^ & $/i;
const ABBREVIATION = /^(?:st|ste|mt|ft|(?:\p{L}\.)+)$/u;
/** Towns whose names are among the framing words. */
const TOWN_WORDS = ["nice", "split"];
/** What may part a name from its state or country: "Paris, Texas", "Paris (France)". */
const QUALIFIES = /^(?:, ?| ?\()$/;
/** "Jim" is an airport too, but not in "lunch with jim". */
const LEADS_TO_A_CODE = /(?:\b(?:from|to|into|in|of|ex|via) |[->] ?)$/i;
/** The end of a name such as "Route 66" or "North Coast 500". */
const NUMBERED_ROAD = /^(?:(?:route|highway|hwy) ?(?:1|one|66)|(?:coast|nc) ?500)$/i;
const SMALL_TOWN = 100_000;
const SIZEABLE_TOWN = 200_000;

const isEveryday = ({ lower }: Word) =>
  FUNCTION_WORDS.has(lower) ||
  FRAMING_WORDS.has(lower) ||
  NEVER_A_PLACE.has(lower) ||
  /\d/.test(lower);

/** A capital is enough for a city of some size, even one that is a word too, as Bologna is. */
function isSizeable({ matched, population }: PlaceMatch, [first]: Word[]): boolean {
  return matched === "name" && (population ?? 0) >= SIZEABLE_TOWN && first?.capital === true;
}

function areJoined(sheet: Sheet, previous: Word, word: Word): boolean {
  const gap = sheet.text.slice(previous.end, word.start);
  return JOINS_WORDS.test(gap) || (ABBREVIATION.test(previous.lower) && /^\.? ?$/.test(gap));
}

function isRoadNumber(sheet: Sheet, previous: Word, word: Word): boolean {
  return NUMBERED_ROAD.test(sheet.slice(spanOf(previous, word)));
}

/** Whether a phrase opens and closes as a name does: not on grammar, and not all everyday words. */
function couldBeName(sheet: Sheet, phrase: Word[]): boolean {
  const [first, last] = [phrase[0], phrase.at(-1)];
  if (!first || !last) return false;
  const isMany = phrase.length > 1;
  const isCode =
    last.capital && /^[A-Z]{2}$/.test(sheet.slice(last)) && (isMany || last.lower === "us");
  if (FUNCTION_WORDS.has(first.lower) && !isCode) {
    return first.lower === "the" && /^(?:hague|valley)$/.test(last.lower);
  }
  const endsWell =
    isCode || last.lower === "an" || (!FUNCTION_WORDS.has(last.lower) && last.lower.length > 1);
  const standsOut =
    isCode || TOWN_WORDS.includes(first.lower) || (isMany && first.capital && last.capital);
  return endsWell && (standsOut || !phrase.every(isEveryday));
}

/** The phrases from word `index` that could be a name, longest first. */
function phrasesAt(sheet: Sheet, words: readonly Word[], index: number): Word[][] {
  const phrases: Word[][] = [];
  const phrase: Word[] = [];
  for (const word of words.slice(index, index + LONGEST_NAME_WORDS)) {
    const previous = phrase.at(-1);
    const isQualifier = previous && QUALIFIES.test(sheet.text.slice(previous.end, word.start));
    if (previous && isRoadNumber(sheet, previous, word)) return [[...phrase, word], ...phrases];
    if (/\d/.test(word.lower) || (previous && !isQualifier && !areJoined(sheet, previous, word))) {
      break;
    }
    phrase.push(word);
    if (couldBeName(sheet, phrase)) phrases.unshift([...phrase]);
  }
  return phrases;
}

/** Capitalised words from `index`, with particles such as "de" between them. */
function capitalRun(sheet: Sheet, words: readonly Word[], index: number): Word[] {
  const run: Word[] = [];
  const belongs = (word: Word) =>
    word.capital &&
    (LANDMARK_WORDS.has(word.lower) ||
      !isEveryday(word) ||
      (run.length > 0 && /^(?:[a-h]|beach|new)$/.test(word.lower)));
  for (const word of words.slice(index, index + LONGEST_RUN_WORDS)) {
    const previous = run.at(-1);
    if (previous && !areJoined(sheet, previous, word)) break;
    if (!belongs(word) && !(previous && NAME_PARTICLES.has(word.lower))) break;
    run.push(word);
  }
  return run.slice(0, run.findLastIndex((word) => !NAME_PARTICLES.has(word.lower)) + 1);
}

/** "Amsterdam, New York" is two great cities rather than a small town in a state. */
function isTwoCities(text: string, atlas: ReadonlyMap<string, AtlasEntry>): boolean {
  const parts = text.split(/, ?/).map((part) => atlas.get(part)?.matches[0]);
  const bothGreat =
    parts.length > 1 && parts.every((part) => part?.kind === "city" && isProminent(part));
  return bothGreat && (atlas.get(text)?.matches[0]?.population ?? 0) < SMALL_TOWN;
}

async function consult(distinct: string[], tools: ReadingTools) {
  const [exact, guide] = await Promise.all([
    lookUpPlaces(tools, distinct),
    lookUpSights(tools, distinct),
  ]);
  const doubtful = [...exact.values()].filter(({ name, matches, is_word }) => {
    const isNew =
      name.includes(" de ") ||
      name.split(" ").every((part) => !exact.get(part)?.matches.some(isProminent));
    return (
      (/^[a-z]{3}$/i.test(name) && !matches.some(isProminent)) ||
      (!is_word && isNew && name.split(" ").length <= 3 && !matches.some(isProminent))
    );
  });
  const names = doubtful.slice(0, MOST_LOOKED_UP.loosely).map(({ name }) => name);
  return { atlas: new Map([...exact, ...(await lookUpPlaces(tools, names, true))]), guide };
}

/** Every name in the text, in order: the longest that a source knows, or else a run of capitals. */
export async function findNames(
  sheet: Sheet,
  { draft }: Setting,
  tools: ReadingTools,
): Promise<Name[]> {
  const words = sheet.clauses.flatMap((clause) => clause.words);
  const phrases = words.map((_, index) => phrasesAt(sheet, words, index));
  const textOf = (phrase: Word[]) => sheet.slice(spanOf(...phrase));
  // Should a text have too many, those with capitals and the short ones are the likeliest names.
  const oddsAgainst = (phrase: Word[]) => phrase.filter(({ capital }) => !capital).length;
  const likeliest = phrases.flat().sort((a, b) => oddsAgainst(a) - oddsAgainst(b));
  const texts = [...new Set(likeliest.map(textOf))].slice(0, MOST_LOOKED_UP.exactly);
  const { atlas, guide } = await consult(texts, tools);
  const inDraft = [...(draft?.plan?.days.flatMap(sightsOn) ?? []), ...(draft?.plan?.stays ?? [])];

  // "Lax" is a word, but not in "lax to nrt".
  const isAmongCodes = (code: Span) => {
    const after = sheet.text.slice(code.end, code.end + 8);
    const other = /^(?: to | ?[->] ?)([a-z]{3})\b/i.exec(after)?.[1] ?? "";
    return atlas.get(other)?.matches[0]?.matched === "airport";
  };
  const plannedAs = remembering((text) => {
    const entry = findNamed(inDraft, text);
    return entry && !isKind(text) ? entry.name : "";
  });

  function nameOf(phrase: Word[]): Name {
    const text = textOf(phrase);
    const entry = atlas.get(text);
    const isWord = entry?.is_word ?? false;
    const isCode = entry?.matches[0]?.matched === "airport" && text.length === 3;
    const isGuess =
      isCode &&
      (isWord || !LEADS_TO_A_CODE.test(sheet.before(spanOf(...phrase)))) &&
      !isAmongCodes(spanOf(...phrase)) &&
      (text !== text.toUpperCase() || (isWord && !phrase[0]?.capital));
    const matches =
      isGuess || worldAreaNamed(text) || isTwoCities(text, atlas) ? [] : (entry?.matches ?? []);
    const proper = phrase.some((word) => word.capital && !word.opens);
    const isDistinct =
      (proper || !isWord || phrase.length > 1) &&
      !phrase.every((word) => LANDMARK_WORDS.has(word.lower));
    const [best] = matches;
    return {
      ...spanOf(...phrase),
      text,
      words: phrase,
      matches,
      sights: guide.get(text) ?? [],
      planned: (isDistinct && plannedAs(text)) || null,
      isWord,
      proper,
      prominent:
        worldAreaNamed(text) !== undefined ||
        (best !== undefined &&
          (isProminent(best) || best.matched === "airport" || isSizeable(best, phrase))),
    };
  }
  const isKnown = (name: Name) =>
    name.matches.length + name.sights.length > 0 || name.prominent || name.planned !== null;
  const isInASource = (text: string) =>
    [atlas.get(text)?.matches[0], guide.get(text)?.[0], worldAreaNamed(text), plannedAs(text)].some(
      Boolean,
    );
  const sourced = new Set(texts.filter(isInASource));
  const known = phrases.map((fromHere) =>
    fromHere
      .filter((phrase) => sourced.has(textOf(phrase)))
      .map(nameOf)
      .find(isKnown),
  );
  const knownAt = (index: number) => known[index];

  /** A run of capitals is the name unless it only opens a sentence, or leads in to a known place. */
  function nameAt(index: number): Name | undefined {
    const listed = knownAt(index);
    const run = capitalRun(sheet, words, index);
    const [first] = run;
    const isLandmark = run.some(({ lower }) => LANDMARK_WORDS.has(lower));
    if (!first || run.length <= (listed?.words.length ?? 0)) return listed;
    if (listed) {
      // "Windsor Castle" starts with a town's name and is not that town. "Rome Florence" is two.
      const after = index + listed.words.length;
      const addsNothing = run
        .slice(listed.words.length)
        .every(({ lower }) => AREA_WORDS.has(lower) || lower === "airport");
      return addsNothing || knownAt(after)?.prominent ? listed : nameOf(run);
    }
    const leadsIn = run.length > 1 && knownAt(index + 1)?.prominent && !isLandmark;
    const isVerb =
      first.opens &&
      !LODGING_WORDS.has(first.lower) &&
      nameOf([first]).isWord &&
      (!isLandmark || knownAt(index + 1));
    return leadsIn || isVerb ? undefined : nameOf(run);
  }

  const names: Name[] = [];
  for (let index = 0; index < words.length;) {
    const name = nameAt(index);
    if (name) names.push(name);
    index += name?.words.length ?? 1;
  }
  return names;
}
