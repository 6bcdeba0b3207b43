import { wordsOf } from "./tokens.ts";
import { COMMON_WORDS, FUNCTION_WORDS } from "./words.ts";

/** English words that are as usual in other languages, and so prove nothing. */
const SHARED_WORDS = new Set(
  "a am an as budget do hotel hotels in me no on per plan so was will".split(" "),
);
const ENGLISH_SHARE = 0.4;

/** Whether the rules can read a text, judged on its words that are not names. */
export function looksEnglish(text: string): boolean {
  const words = wordsOf(text).filter(
    (word) => !SHARED_WORDS.has(word.lower) && (!word.capital || word.startsSentence),
  );
  const english = words.filter(({ lower }) => FUNCTION_WORDS.has(lower) || COMMON_WORDS.has(lower));
  const latin = words.every(({ lower }) => /\p{Script=Latin}/u.test(lower));
  return (latin && words.length <= 1) || english.length >= words.length * ENGLISH_SHARE;
}

const NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** A model may answer "French" or "fr_FR" where a tag was asked for. */
export function languageTag(answer: string): string {
  const tag = /^([a-z]{2,3})(?:[-_][a-z]{2,4})?$/i.exec(answer.trim())?.[1]?.toLowerCase();
  if (tag) return NAMES.of(tag) ? tag : "en";
  const common = "ar bn de es fr hi id it ja ko nl pl pt ru sv th tr uk vi zh".split(" ");
  return (
    common.find((code) => NAMES.of(code)?.toLowerCase() === answer.trim().toLowerCase()) ?? "en"
  );
}
