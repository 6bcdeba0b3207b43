// Splits text into the words by which it is found. The archive's index holds what this gives, so a
// change here leaves archived runs findable only by their old words.

/** Accents, Hebrew and Arabic vowel points, and what cannot be seen. Other scripts' marks are letters. */
const IGNORED = /[\p{Script=Inherited}\u0591-\u05BD\u05C1\u05C2\u0640\p{Cf}]/gu;
/** These two make one kana another, so they are no accents. */
const KANA_VOICING = ["\u3099", "\u309A"];

/** Letters that Unicode does not take apart, as people type them on a plain keyboard. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ħ: "h",
  ı: "i",
  ς: "σ",
  ʻ: "'",
  ʼ: "'",
  "’": "'",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "gu");

/** Korean has spaces, but joins its particles to the word. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const UNSPACED_RUN = new RegExp(`${UNSPACED}+`, "gu");
const WORD = /[\p{L}\p{M}\p{N}]+|\p{Extended_Pictographic}/gu;

/** Without case, accents or differences of width. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, (mark) => (KANA_VOICING.includes(mark) ? mark : ""))
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .normalize("NFC");
}

const spacedWords = (folded: string) => folded.replace(UNSPACED_RUN, " ").match(WORD) ?? [];

const unspacedRuns = (folded: string) =>
  (folded.match(UNSPACED_RUN) ?? []).map((run) => Array.from(run));

const pairsIn = (characters: string[]) =>
  characters.slice(1).map((character, at) => `${characters[at] ?? ""}${character}`);

/** Where there are no spaces, each character and each pair of neighbours counts as a word. */
export function wordsIn(text: string): string[] {
  const folded = fold(text);
  return [
    ...spacedWords(folded),
    ...spacedWords(folded.replaceAll("'", "")),
    ...unspacedRuns(folded).flatMap((run) => [...run, ...pairsIn(run)]),
  ];
}

/** The words that a text must have to match what was typed. */
export function wordsWanted(typed: string): string[] {
  const folded = fold(typed);
  const unspaced = unspacedRuns(folded).flatMap((run) => (run.length > 1 ? pairsIn(run) : run));
  return [...spacedWords(folded), ...unspaced];
}
