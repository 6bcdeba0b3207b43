import {
  anyOf,
  findAll,
  overlaps,
  pattern,
  textAfter,
  textBefore,
  type Span,
} from "@tripmate/travel/parse/text";
import { cueBefore, KEEP, linksAList } from "./place-cues.ts";
import { isEveryday, runAt, spanOf, wordsOf, type Word } from "./tokens.ts";
import { AREA_WORDS, FUNCTION_WORDS, LANDMARK_WORDS, LODGING_WORDS } from "./words.ts";

/** A sight or a hotel asked for, or ruled out, by name. */
export interface Wish extends Span {
  /** A "substitute" takes the place of the name before it, whether that is a sight or a stay. */
  kind: "include" | "avoid" | "stay" | "substitute";
  name: string;
}

const SEE = anyOf("see(?:ing)?, visit(?:ing)?(?: to)?, add, includ(?:e|ing), trip to, tour of");
const STAY = anyOf(`stay(?:ing)? (?:at|in the), (?:put|book) (?:us|me) (?:at|in|into),
  (?:hotel|stay|accommodation) (?:to|should be)`);
const ASKS_TO_SEE = pattern`\b(?:${SEE}|${KEEP}) (?<article>the )?"?$`;
const ASKS_TO_STAY = pattern`\b${STAY} (?:the )?"?$`;
const TRIP_WORD = /^(?:trip|tour|holiday|vacation|itinerary|getaway|honeymoon|budget|plan)$/;
const SWAPPED_FOR = /^ (?:with|for|to|by) (?:the )?$/i;
const NAME_IN_QUOTES = pattern`"(?<name>[^"\n]{2,80})"`;

const isLodging = (word: Word) => LODGING_WORDS.has(word.lower);

/** The words of a name from `index`: capitalised ones or, failing those, all but grammar. */
function nameAt(words: readonly Word[], index: number): Word[] {
  const first = words[index];
  if (!first || FUNCTION_WORDS.has(first.lower)) return [];
  if (first.capital) {
    return runAt(words, index, (word) => word.capital && !/^i(?:'|$)/.test(word.lower));
  }
  // "Hotel A" is a name, though "a" is grammar.
  const isLabel = (word: Word) =>
    word === words[index + 1] && isLodging(first) && word.lower === "a";
  return runAt(words, index, (word) => !FUNCTION_WORDS.has(word.lower) || isLabel(word));
}

/** Capitalised names that are more than the `places` in them: "Tokyo Tower", "Hotel Roma". */
function findLandmarks(text: string, places: readonly Span[]): Span[] {
  const words = wordsOf(text);
  const landmarks: Span[] = [];
  for (const [index, word] of words.entries()) {
    const isVerb = word.startsSentence && isEveryday(word) && !isLodging(word);
    if (!word.capital || isVerb || word.start < (landmarks.at(-1)?.end ?? 0)) continue;
    const name = nameAt(words, index);
    const isNoPlace = (part: Word) => !places.some((place) => overlaps(place, part));
    const others = name.filter(
      (part) => isNoPlace(part) && !AREA_WORDS.has(part.lower) && !TRIP_WORD.test(part.lower),
    );
    const marked = others.some(({ lower }) => LANDMARK_WORDS.has(lower));
    if (name.length > 1 && (marked || (others.length > 0 && !word.startsSentence))) {
      landmarks.push(spanOf(name));
    }
  }
  return landmarks;
}

function kindOf(before: string, name: Word[], listedAfter: Wish | undefined): Wish["kind"] | null {
  const proper = name[0]?.capital === true && !name[0].startsSentence;
  const distinctive = !name.every(isEveryday);
  const hotel =
    name.length > 1 && name.some(isLodging) && (proper || name.findIndex(isLodging) === 0);
  const changed = /\b(?:change|switch)(?: from)?(?: the)? $/i.test(before) && proper;
  const couldBeAName = proper || distinctive || hotel;
  if (changed || cueBefore(before) === "avoid") return couldBeAName ? "avoid" : null;
  if (ASKS_TO_STAY.test(before)) return couldBeAName ? "stay" : null;
  if (hotel && (proper || name[1]?.capital)) return "stay";
  if (listedAfter && proper) return listedAfter.kind;
  const asked = ASKS_TO_SEE.exec(before);
  return asked && (proper || (distinctive && asked.groups?.["article"])) ? "include" : null;
}

/** `places` are the spans that name a whole place, which is a stop rather than a wish. */
export function findWishes(text: string, places: readonly Span[]): Wish[] {
  const words = wordsOf(text);
  const quoted = findAll(text, NAME_IN_QUOTES);
  const wishes: Wish[] = [];
  for (const [index, word] of words.entries()) {
    const previous = wishes.at(-1);
    const name = word.start < (previous?.end ?? 0) ? [] : nameAt(words, index);
    if (name.length === 0) continue;
    const listed =
      previous && previous.kind !== "stay" && linksAList(text.slice(previous.end, word.start));
    const swapped =
      previous?.kind === "avoid" &&
      word.capital &&
      SWAPPED_FOR.test(text.slice(previous.end, word.start));
    const kind =
      kindOf(textBefore(text, word), name, listed ? previous : undefined) ??
      (swapped ? "substitute" : null);
    if (!kind) continue;

    const span = spanOf(name);
    const quote = quoted.find(({ start }) => start === span.start - 1);
    const number = /^ \d{1,3}(?=[,.]|$)/.exec(textAfter(text, span))?.[0] ?? "";
    span.end = quote ? quote.end - 1 : span.end + number.length;
    const inPlace = (part: Word) => places.some((place) => overlaps(place, part));
    const onlyPlace = name.every((part) => inPlace(part) || AREA_WORDS.has(part.lower));
    const isPlace = name.some(inPlace) && (onlyPlace || !word.capital);
    if (!isPlace) wishes.push({ ...span, kind, name: text.slice(span.start, span.end) });
  }
  return wishes;
}

/** The names of sights and hotels, inside which a place's name is not a stop. */
export function findSightsAndStays(text: string, places: readonly Span[]): Span[] {
  const stays = findWishes(text, places).filter(({ kind }) => kind === "stay");
  return [...findLandmarks(text, places), ...stays];
}
