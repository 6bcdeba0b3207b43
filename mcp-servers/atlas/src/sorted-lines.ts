export const NEWLINE = 0x0a;

/** A file of tab-separated lines, sorted by their first cell and searched in place as bytes. */
export class SortedLines {
  readonly #bytes: Buffer;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** The other cells of the line that starts with this key. */
  find(key: string): string[] | undefined {
    let low = 0;
    let high = this.#bytes.length;
    while (low < high) {
      const end = this.#bytes.indexOf(NEWLINE, (low + high) >>> 1);
      const start = this.#bytes.lastIndexOf(NEWLINE, end - 1) + 1;
      const line = this.#bytes.toString("utf8", start, end);
      const tab = line.indexOf("\t");
      const found = tab < 0 ? line : line.slice(0, tab);
      if (found === key) return line.split("\t").slice(1);
      if (found < key) low = end + 1;
      else high = start;
    }
    return undefined;
  }
}
