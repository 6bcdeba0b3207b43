import { BLANK, overlaps, type Span } from "@tripmate/travel/parse/text";
import { clausesOf, type Clause } from "./clauses.ts";
import { SourceText, type Respell } from "./source-text.ts";
import type { Claim, Statement } from "./statement.ts";

export type { Clause, Word } from "./clauses.ts";

const LONGEST_LOOK = 100;
const WIDEST_GAP_IN_A_QUOTE = 50;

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
    const gapTo = (span: Span) => Math.max(span.start - first.end, first.start - span.end);
    const near = more.filter(
      (span) => overlaps(span, sentence) && gapTo(span) < WIDEST_GAP_IN_A_QUOTE,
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
    const empty = { start, end: start };
    return this.#clauseAt[start] ?? { ...empty, text: "", words: [], sentence: empty };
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
