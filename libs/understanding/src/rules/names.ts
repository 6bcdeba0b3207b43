// Finds the names in a text. What part each has in the trip is for roles.ts to say.
import type { PartOfDay, PlaceMatch } from "@tripmate/contracts";
import { isKind } from "@tripmate/travel/interests";
import { findNamed } from "@tripmate/travel/names";
import type { Span } from "@tripmate/travel/parse/text";
import { sightsOn } from "@tripmate/travel/sights";
import {
  isProminent,
  lookUpPlaces,
  lookUpSights,
  type AtlasEntry,
  type GuideSight,
  type ReadingTools,
} from "../places/atlas.ts";
import { routeNamed } from "../places/routes.ts";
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
const JOINS_WORDS = /^(?:'s|\.)?[ -]?$|^ & $/i;
/** What may part a name from its state or country: "Paris, Texas", "Paris (France)", "Kyoto in Japan". */
const QUALIFIES = /^(?:, ?| ?\(| in )$/i;
const SMALL_TOWN = 100_000;

const isEveryday = ({ lower }: Word) =>
  FUNCTION_WORDS.has(lower) ||
  FRAMING_WORDS.has(lower) ||
  NEVER_A_PLACE.has(lower) ||
  /\d/.test(lower);

/** The phrases from word `index` that could be a name, longest first. */
function phrasesAt(sheet: Sheet, words: readonly Word[], index: number): Word[][] {
  const phrases: Word[][] = [];
  for (let end = index; end < Math.min(words.length, index + LONGEST_NAME_WORDS); end++) {
    const [first, last, previous] = [words[index], words[end], words[end - 1]];
    if (!first || !last) break;
    const gap = end > index && previous ? sheet.text.slice(previous.end, last.start) : "";
    if (/\d/.test(last.lower) || !(JOINS_WORDS.test(gap) || QUALIFIES.test(gap))) break;
    const phrase = words.slice(index, end + 1);
    const isCode =
      /^(?:US|[A-Z]{2})$/.test(sheet.slice(last)) &&
      (end > index || last.lower === "us") &&
      last.capital;
    const opensWell =
      !FUNCTION_WORDS.has(first.lower) || (first.lower === "the" && end === index + 1);
    const isName =
      first.lower === "split" ||
      !phrase.every(isEveryday) ||
      (end > index && last.capital && first.capital);
    if (isCode || (opensWell && isName && !FUNCTION_WORDS.has(last.lower))) phrases.unshift(phrase);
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
    if (previous && !JOINS_WORDS.test(sheet.text.slice(previous.end, word.start))) break;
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

async function consult(texts: string[], tools: ReadingTools) {
  const distinct = [...new Set(texts)].slice(0, MOST_LOOKED_UP.exactly);
  const [exact, guide] = await Promise.all([
    lookUpPlaces(tools, distinct),
    lookUpSights(tools, distinct),
  ]);
  const doubtful = [...exact.values()].filter(({ name, matches, is_word }) => {
    const isNew = name.split(" ").every((part) => !exact.get(part)?.matches.some(isProminent));
    return (
      /^[A-Z]{3}$/.test(name) ||
      (!is_word && isNew && name.split(" ").length <= 2 && !matches.some(isProminent))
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
  const textOf = (phrase: Word[]) => sheet.slice(spanOf(...phrase)).replace(/ in /i, ", ");
  const { atlas, guide } = await consult(phrases.flat().map(textOf), tools);
  const inDraft = [...(draft?.plan?.days.flatMap(sightsOn) ?? []), ...(draft?.plan?.stays ?? [])];

  function nameOf(phrase: Word[]): Name {
    const text = textOf(phrase);
    const entry = atlas.get(text);
    const isWord = entry?.is_word ?? false;
    const isCode = entry?.matches[0]?.matched === "airport" && text.length === 3;
    const isGuess = isCode && isWord && (text !== text.toUpperCase() || !phrase[0]?.capital);
    const matches =
      isGuess || worldAreaNamed(text) || isTwoCities(text, atlas) ? [] : (entry?.matches ?? []);
    const proper = phrase.some((word) => word.capital && !word.opens);
    const isDistinct =
      (proper || !isWord || phrase.length > 1) &&
      !isKind(text) &&
      !phrase.every((word) => LANDMARK_WORDS.has(word.lower));
    const [best] = matches;
    return {
      ...spanOf(...phrase),
      text,
      words: phrase,
      matches,
      sights: guide.get(text) ?? [],
      planned: isDistinct ? (findNamed(inDraft, text)?.name ?? null) : null,
      isWord,
      proper,
      prominent:
        worldAreaNamed(text) !== undefined ||
        (best !== undefined && (isProminent(best) || best.matched === "airport")),
    };
  }
  const isKnown = (name: Name) =>
    name.matches.length + name.sights.length > 0 ||
    name.prominent ||
    name.planned !== null ||
    routeNamed(name.text) !== undefined;
  const knownAt = (index: number) => phrases[index]?.map(nameOf).find(isKnown);

  const names: Name[] = [];
  for (let index = 0; index < words.length;) {
    const known = knownAt(index);
    const run = capitalRun(sheet, words, index);
    const length = known?.words.length ?? 0;
    // "Windsor Castle" starts with a town's name and is not that town. "Rome Florence" is two.
    const goesOn =
      run.slice(length).some(({ lower }) => !AREA_WORDS.has(lower) && lower !== "airport") &&
      !knownAt(index + length)?.prominent;
    const isVerb =
      !known &&
      run[0]?.opens &&
      (run.length === 1
        ? nameOf(run).isWord
        : !run.some(({ lower }) => LANDMARK_WORDS.has(lower)) ||
          (knownAt(index + 1) && !LODGING_WORDS.has(run[0].lower)));
    const leadsIn =
      !known &&
      (AREA_WORDS.has(run[0]?.lower ?? "") || run.length > 1) &&
      knownAt(index + 1)?.prominent &&
      !run.some(({ lower }) => LANDMARK_WORDS.has(lower));
    const name =
      run.length > length && (!known || goesOn) && !isVerb && !leadsIn ? nameOf(run) : known;
    if (name) names.push(name);
    index += name?.words.length ?? 1;
  }
  return names;
}
