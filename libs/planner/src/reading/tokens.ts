import { hasMixedCase, type Span } from "@tripmate/travel/parse/text";
import { COMMON_WORDS, FUNCTION_WORDS, NAME_PARTICLES } from "./words.ts";

export interface Word extends Span {
  lower: string;
  /** Whether it has a capital in a text where capitals mean something. */
  capital: boolean;
  startsSentence: boolean;
  /** Whether only a space, a hyphen or an abbreviation's dot parts it from the word before. */
  joined: boolean;
}

/** A possessive "'s" is left out of the word, so that "Rome's" is Rome. */
const WORD = /(?:\p{L}\.){2,4}|[\p{L}\p{M}]{1,40}(?:'(?!s\b)[\p{L}\p{M}]{1,20})?/giu;
const ABBREVIATION = /^(?:st|ste|mt|ft)$/;

/** In A Text Typed Like This, capitals mark no names. */
function isTitleCase(text: string): boolean {
  const inner = text.match(/(?<=[\p{L}\d] )\p{L}{2,}/gu) ?? [];
  const grammar = inner.filter((word) => FUNCTION_WORDS.has(word.toLowerCase()));
  return grammar.length > 0 && grammar.every((word) => /^\p{Lu}/u.test(word));
}

export function wordsOf(text: string): Word[] {
  const capitalsCount = hasMixedCase(text) && !isTitleCase(text);
  const words: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    const previous = words.at(-1);
    const gap = text.slice(previous?.end ?? 0, match.index);
    if (gap === "'" && match[0].toLowerCase() === "s") continue;
    const abbreviated = /^\. ?$/.test(gap) && ABBREVIATION.test(previous?.lower ?? "");
    words.push({
      start: match.index,
      end: match.index + match[0].length,
      lower: match[0].toLowerCase(),
      capital: capitalsCount && /\p{Lu}/u.test(match[0]),
      startsSentence: !abbreviated && (previous ? /[.!?\n] ?$/.test(gap) : gap === ""),
      joined: previous !== undefined && (abbreviated || /^(?:'s)?[ -]$/i.test(gap)),
    });
  }
  return words;
}

export function isEveryday(word: Word): boolean {
  return FUNCTION_WORDS.has(word.lower) || COMMON_WORDS.has(word.lower);
}

/** The words from `index` that `belongs` accepts, with particles such as "de" between them. */
export function runAt(
  words: readonly Word[],
  index: number,
  belongs: (word: Word) => boolean,
): Word[] {
  const longestName = 8;
  const run: Word[] = [];
  for (const word of words.slice(index, index + longestName)) {
    const continues = run.length > 0 && word.joined;
    const fits = belongs(word) || (continues && NAME_PARTICLES.has(word.lower));
    if (!fits || (run.length > 0 && !continues)) break;
    run.push(word);
  }
  return run.slice(0, run.findLastIndex(belongs) + 1);
}

export function spanOf(words: readonly Span[]): Span {
  return { start: words[0]?.start ?? 0, end: words.at(-1)?.end ?? 0 };
}
