import type { Span } from "@tripmate/travel/parse/text";
import { isEveryday, spanOf, type Word } from "./tokens.ts";
import { FUNCTION_WORDS } from "./words.ts";

const LONGEST_NAME_WORDS = 5;
/** What may part a name from its state or country: "Paris, Texas", "Paris (France)". */
const QUALIFIER_GAP = /^(?:, ?| ?\()$/;

export interface Candidate extends Span {
  text: string;
  words: Word[];
}

function couldBeName(text: string, words: Word[]): boolean {
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return false;
  // "US" and a state's code, such as "OR", are grammar words in lower case.
  const isCode = last.capital && /^[A-Z]{2}$/.test(text.slice(last.start, last.end));
  if (words.length === 1) return !isEveryday(first) || (isCode && first.lower === "us");
  if (first.lower === "the") {
    return words.length === 2 && (!isEveryday(last) || last.lower === "us");
  }
  const firstAlone = words[1]?.joined === false;
  if (FUNCTION_WORDS.has(first.lower) || (firstAlone && isEveryday(first))) return false;
  return isCode || !FUNCTION_WORDS.has(last.lower);
}

/** The phrases from word `index` that could be a place's name, longest first. */
export function candidatesAt(text: string, words: readonly Word[], index: number): Candidate[] {
  const candidates: Candidate[] = [];
  const phrase: Word[] = [];
  for (const word of words.slice(index, index + LONGEST_NAME_WORDS)) {
    const previous = phrase.at(-1);
    const gap = previous ? text.slice(previous.end, word.start) : "";
    if (previous && !word.joined && !QUALIFIER_GAP.test(gap) && gap !== " & ") break;
    phrase.push(word);
    if (!couldBeName(text, phrase)) continue;
    const span = spanOf(phrase);
    const written = text.slice(span.start, span.end).replace(/^the us$/i, "US");
    candidates.unshift({ ...span, text: written, words: [...phrase] });
  }
  return candidates;
}
