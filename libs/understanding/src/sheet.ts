import { BLANK, hasMixedCase, overlaps, type Span } from "@tripmate/travel/parse/text";
import { FUNCTION_WORDS } from "./rules/words.ts";
import { SourceText, type Respell } from "./source-text.ts";
import type { Claim, Statement } from "./statement.ts";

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
const NEW_SUBJECT = String.raw`and (?:i|we|now|please|also|then we|want|would|need|make|add|find|check|can|could|is|do|does|give|my \w+ (?:is|will|has))\b`;
const CLAUSE_END = new RegExp(
  String.raw`[,:](?!\d)|(?<!\d)[,:]|[()、，|·•]| / |(?<!\d) - | - (?!\d)| (?=(?<!anything |anywhere |everything |all |nothing |or )(?:${TURN}|${NEW_SUBJECT})\b)`,
  "giu",
);
const LONGEST_LOOK = 100;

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

function clausesOf(text: string): Clause[] {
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

export function spanOf(...spans: Span[]): Span {
  return {
    start: Math.min(...spans.map(({ start }) => start)),
    end: Math.max(...spans.map(({ end }) => end)),
  };
}

/** A text as it is being read: which of its words are accounted for, and what they were found to say. */
export class Sheet {
  readonly text: string;
  readonly clauses: Clause[];
  readonly #source: SourceText;
  readonly #taken: Uint8Array;
  readonly #clauseAt: Clause[] = [];
  #found: (Span & { claim: Claim })[] = [];

  constructor(written: string, respell?: Respell) {
    this.#source = new SourceText(written, respell);
    this.text = this.#source.text;
    this.clauses = clausesOf(this.text);
    this.#taken = new Uint8Array(this.text.length);
    for (const clause of this.clauses) {
      for (let at = clause.start; at < clause.end; at++) this.#clauseAt[at] = clause;
    }
  }

  /** The text, or a part of it, with all that is accounted for blanked. Offsets hold. */
  rest({ start, end }: Span = { start: 0, end: this.text.length }): string {
    const characters = this.text.slice(start, end).split("");
    return characters
      .map((character, index) => (this.#taken[start + index] ? BLANK : character))
      .join("");
  }

  isFree({ start, end }: Span): boolean {
    return !this.#taken.subarray(start, end).includes(1);
  }

  take(...spans: Span[]): void {
    for (const { start, end } of spans) this.#taken.fill(1, start, end);
  }

  /** Records what the spans say. They are quoted together if they are near, or else the first alone. */
  state(claims: Claim | Claim[], first: Span, ...more: Span[]): void {
    this.take(first, ...more);
    const { sentence } = this.clauseOf(first);
    const near = more.filter(
      (span) =>
        overlaps(span, sentence) &&
        Math.max(span.start - first.end, first.start - span.end) < LONGEST_LOOK / 2,
    );
    this.#found.push(...[claims].flat().map((claim) => ({ ...spanOf(first, ...near), claim })));
  }

  /** Records what a span implies, and leaves its words to be read. */
  note(claim: Claim, { start, end }: Span): void {
    this.#found.push({ start, end, claim });
  }

  /** Forgets what was found in a span. */
  withdraw(span: Span): void {
    this.#found = this.#found.filter((found) => !overlaps(found, span));
  }

  clauseOf({ start }: Span): Clause {
    return (
      this.#clauseAt[start] ?? {
        start,
        end: start,
        text: "",
        words: [],
        sentence: { start, end: start },
      }
    );
  }

  /** The words before a span, as far back as the start of its clause, or of `within`. */
  before(span: Span, within: Span = this.clauseOf(span)): string {
    return this.text.slice(Math.max(within.start, span.start - LONGEST_LOOK), span.start);
  }

  after(span: Span, within: Span = this.clauseOf({ start: span.end - 1, end: span.end })): string {
    return this.text.slice(span.end, Math.min(within.end, span.end + LONGEST_LOOK));
  }

  /** A span with its sentence's words on either side, within a bound that keeps reading linear. */
  around(span: Span, within: Span = this.clauseOf(span).sentence): Span {
    return {
      start: Math.max(within.start, span.start - LONGEST_LOOK),
      end: Math.min(within.end, span.end + LONGEST_LOOK),
    };
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  get found(): readonly (Span & { claim: Claim })[] {
    return this.#found;
  }

  /** What was found, in the order in which it was. */
  statements(corrects: (span: Span) => boolean = () => false): Statement[] {
    return this.#found.map(({ claim, ...span }) => ({
      ...claim,
      ...this.#source.quote(span),
      corrects: corrects(span),
    }));
  }
}
