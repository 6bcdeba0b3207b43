const ACCENTS_AND_INVISIBLES = /[\u0300-\u036f]|\p{Cf}/gu;
/** Single characters that unfold into whole phrases, and would multiply the length of a text. */
const PHRASE_LIGATURES = /[\ufdfa\ufdfb\u3300-\u33ff]/g;
const FRACTIONS = /[\u00bc-\u00be\u2150-\u215f]/g;
const UNSPACED_SCRIPTS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;
const NUMBER = /\p{Nd}+(?:[.,]\p{Nd}+)*/gu;
const SENTENCE_END = /(?<!\b(?:st|mt|ft))[.!?;](?=\s)/g;
const WORD_OR_BREAK = /[\p{L}\p{M}0]+|\|/gu;

export const SENTENCE_BREAK = "|";

/**
 * Text as the vocabulary sees it: plain lower-case words between single spaces, "0" for any number
 * and "|" between sentences. In scripts written without spaces, each character is a word.
 */
export function plainWords(text: string): string {
  const plain = text
    .replace(PHRASE_LIGATURES, " ")
    .replace(FRACTIONS, "0")
    .normalize("NFKD")
    .replace(ACCENTS_AND_INVISIBLES, "")
    .normalize("NFC");
  const spaced = plain
    .toLowerCase()
    .replaceAll(SENTENCE_BREAK, " ")
    .replace(NUMBER, " 0 ")
    .replace(SENTENCE_END, ` ${SENTENCE_BREAK} `)
    .replace(UNSPACED_SCRIPTS, " $& ");
  return spaced.match(WORD_OR_BREAK)?.join(" ") ?? "";
}
