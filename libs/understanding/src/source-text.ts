import { tidy, type Span } from "@tripmate/travel/parse/text";

/** What `tidy` rewrites as one: a run of space, an arrow, a half, a letter with its accents. */
const PIECE = /[\s*_¦]+|[-=]>|\d ?½|\P{M}\p{M}{0,8}|\p{M}/gu;
const PLAIN = /^[\p{ASCII}]$/u;
/** A few characters stand for whole phrases. Spelled out, they would multiply the text's length. */
const MOST_GROWTH = 4;

/** A text in one spelling, for reading, which can still be quoted as it was written. */
export class SourceText {
  readonly text: string;
  readonly #written: string;
  /** Where each character of `text` starts and ends in the written text. */
  readonly #spans: Span[] = [];

  constructor(written: string) {
    const characters: string[] = [];
    for (const { 0: piece, index } of written.matchAll(PIECE)) {
      const tidied =
        PLAIN.test(piece) && !/[\s*_`]/.test(piece) ? piece : tidy(`|${piece}|`).slice(1, -1);
      for (const character of (tidied.length > MOST_GROWTH
        ? piece.slice(0, MOST_GROWTH)
        : tidied
      ).split("")) {
        if (character === " " && /[ \n]/.test(characters.at(-1) ?? " ")) continue;
        characters.push(character);
        this.#spans.push({ start: index, end: index + piece.length });
      }
    }
    this.text = characters.join("");
    this.#written = written;
  }

  quote({ start, end }: Span): { quote: string; offset: number } {
    const offset = this.#spans[start]?.start ?? 0;
    const raw = this.#written.slice(offset, this.#spans[end - 1]?.end);
    return { quote: raw.trim(), offset: offset + raw.length - raw.trimStart().length };
  }
}
