// Cuts a text into sentences, clauses and words.
import { hasMixedCase, type Span } from "@tripmate/travel/parse/text";
import { FUNCTION_WORDS } from "./rules/words.ts";

export interface Word extends Span {
  lower: string;
  /** Whether it has a capital in a text where capitals mean something. */
  capital: boolean;
  /** Whether it opens a sentence or a line, where a capital marks no name. */
  opens: boolean;
}

export interface Clause extends Span {
  text: string;
  words: Word[];
  sentence: Span;
}

/** A possessive "'s" is left out of the word, so that "Rome's" is Rome. */
const WORD = /(?:\p{L}\.){2,4}|[\p{L}\p{M}]{1,40}(?:'(?!s\b)[\p{L}\p{M}]{1,20})?|\p{Nd}{1,12}/giu;
const SENTENCE_END =
  /(?<!\b(?:st|ste|mt|ft|mrs?|dr|rs|approx|incl|excl|no(?=\. of)|\p{L}))\.+(?= |$)|(?<=\d)\.(?= |$)|[!?;。！？।]+|\n/giu;
const TURN = String.raw`but(?! (?:not|no) )|so(?! (?:is|are|much|many|far))|because|although|though|however|which(?= \w+s )|whereas|anyway|this time|now(?= (?:i|we|it|plan|want|for)\b)`;
const NEW_SUBJECT = String.raw`and (?:i|we|now|please|also|then we|want|would|need|make|add|find|check|ask|can|could|is|do|does|give|my \w+ (?:is|will|has))\b`;
const CLAUSE_END = new RegExp(
  String.raw`[,:](?!\d)|(?<!\d)[,:]|[()、，|·•]| / |(?<!\d) - | - (?!\d)| (?=(?<!anything |anywhere |everything |all |nothing |or )(?:${TURN}|${NEW_SUBJECT})\b)`,
  "giu",
);

function pieces(text: string, { start, end }: Span, boundary: RegExp): Span[] {
  const cuts = [...text.slice(start, end).matchAll(boundary)].map(
    ({ 0: mark, index }) => start + index + mark.length,
  );
  return [start, ...cuts]
    .map((from, index) => ({ start: from, end: cuts[index] ?? end }))
    .filter((piece) => piece.end > piece.start);
}

/** In A Text Typed Like This, capitals mark no names. */
function isTitleCase(text: string): boolean {
  const inner = text.match(/(?<=[\p{L}\d] )\p{L}{2,}/gu) ?? [];
  const grammar = inner.filter((word) => FUNCTION_WORDS.has(word.toLowerCase()));
  return grammar.length > 1 && grammar.every((word) => /^\p{Lu}/u.test(word));
}

export function clausesOf(text: string): Clause[] {
  const capitalsCount = hasMixedCase(text) && !isTitleCase(text);
  return pieces(text, { start: 0, end: text.length }, SENTENCE_END).flatMap((sentence) =>
    pieces(text, sentence, CLAUSE_END).map(({ start, end }) => {
      const own = text.slice(start, end);
      const found = [...own.matchAll(WORD)].filter(
        ({ 0: word, index }) => !(/^s$/i.test(word) && own[index - 1] === "'"),
      );
      const words = found.map(({ 0: word, index }, position) => ({
        start: start + index,
        end: start + index + word.length,
        lower: word.toLowerCase(),
        capital: capitalsCount && /\p{Lu}/u.test(word),
        opens: position === 0 && start === sentence.start,
      }));
      return { start, end, text: own, words, sentence };
    }),
  );
}
