import { z } from "zod";
import { PNG_SIGNATURE } from "./png.ts";
import { MB } from "./settings.ts";

const KEPT_HEAD = 4000;
const KEPT_TAIL = 2000;
const LONGEST_REPLY = 6 * MB;

const Reply = z.object({
  error: z.string().max(8000).nullable(),
  pictures: z.array(z.base64()).max(4),
});
export type Reply = z.infer<typeof Reply>;

/** Reads one answer from Python, in bounded memory: printed text, the marker, a line of JSON. */
export class AnswerReader {
  readonly #marker: string;
  #head = "";
  #tail = "";
  #printedLength = 0;
  /** The end of the text so far, held back because it may be the start of the marker. */
  #undecided = "";
  #reply: string | undefined;

  constructor(marker: string) {
    this.#marker = marker;
  }

  get printedLength(): number {
    return this.#printedLength;
  }

  /** Gives the reply once it is whole, or "unreadable" if the code has tampered with it. */
  read(chunk: string): Reply | "unreadable" | undefined {
    if (this.#reply !== undefined) return this.#readReply(chunk);
    const text = this.#undecided + chunk;
    const at = text.indexOf(this.#marker);
    if (at < 0) {
      this.#keep(text.slice(0, -this.#marker.length));
      this.#undecided = text.slice(-this.#marker.length);
      return undefined;
    }
    this.#keep(text.slice(0, at));
    this.#undecided = "";
    return this.#readReply(text.slice(at + this.#marker.length));
  }

  /** Ends the reading, and gives what was printed. A long text loses its middle. */
  finish(): string {
    this.#keep(this.#undecided);
    this.#undecided = "";
    const leftOut = this.#printedLength - this.#head.length - this.#tail.length;
    const gap = leftOut > 0 ? `\n[${leftOut} characters left out]\n` : "";
    // Through UTF-8, which replaces half of a surrogate pair that a cut left behind.
    return Buffer.from(this.#head + gap + this.#tail).toString();
  }

  #keep(text: string): void {
    const room = KEPT_HEAD - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-KEPT_TAIL);
    this.#printedLength += text.length;
  }

  #readReply(chunk: string): Reply | "unreadable" | undefined {
    const end = chunk.indexOf("\n");
    this.#reply = (this.#reply ?? "") + (end < 0 ? chunk : chunk.slice(0, end));
    if (this.#reply.length > LONGEST_REPLY) return "unreadable";
    if (end < 0) return undefined;
    try {
      const { error, pictures } = Reply.parse(JSON.parse(this.#reply));
      return { error, pictures: pictures.filter((data) => data.startsWith(PNG_SIGNATURE)) };
    } catch {
      return "unreadable";
    }
  }
}
