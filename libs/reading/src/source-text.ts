import { tidy, type Span } from "@tripmate/travel/parse/text";

/** What is rewritten as one: a run of space, an arrow, a half, a plain word, a letter with its accents. */
const PIECE =
  /[\s*_¦]+|[-=]>|\d ?½|(?<word>(?<!\p{L})[a-z]{1,12}(?![\p{L}\p{M}]))|\P{M}\p{M}{0,8}|\p{M}/giu;
const NEEDS_NO_TIDYING = /^[!-)+-^a-~]+$/;
/** A few characters stand for whole phrases. Spelled out, they would multiply the text's length. */
const MOST_GROWTH = 500;
const LOOK_BACK = 12;

export type Respell = (word: string, before: string) => string;

function tidied(piece: string, mayGrow: boolean): string {
  if (NEEDS_NO_TIDYING.test(piece) && !piece.endsWith(">")) return piece;
  const plain = tidy(`|${piece}|`).slice(1, -1);
  return mayGrow || plain.length <= piece.length ? plain : piece;
}

/** A text in one spelling, for reading, which can still be quoted as it was written. */
export class SourceText {
  readonly text: string;
  readonly #written: string;
  /** Where each character of `text` starts and ends in the written text. */
  readonly #spans: Span[] = [];

  constructor(written: string, respell?: Respell) {
    const characters: string[] = [];
    for (const { 0: piece, index, groups } of written.matchAll(PIECE)) {
      const plain =
        respell && groups?.["word"]
          ? respell(piece, characters.slice(-LOOK_BACK).join(""))
          : tidied(piece, characters.length - index < MOST_GROWTH);
      for (const character of plain.split("")) {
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
