import { Readable } from "node:stream";
import { decodeText, NotTextError } from "@tripmate/platform/text";
import { UsageError } from "../exit.ts";

/** In UTF-16, a zero follows or precedes the byte. */
const LINE_END = /[\r\n]\0?$/;

/** Decodes whole lines only, so that no character is cut and a program's line is not held up. */
export async function* decodeLines(input: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held: Buffer[] = [];
  try {
    for await (const chunk of input) {
      held.push(chunk);
      if (!LINE_END.test(chunk.subarray(-2).toString("latin1"))) continue;
      yield decodeText(Buffer.concat(held));
      held = [];
    }
    if (held.length > 0) yield decodeText(Buffer.concat(held));
  } catch (error) {
    throw error instanceof NotTextError ? new UsageError(`The input ${error.message}`) : error;
  }
}

/** A terminal as it is, or what is piped in, however it was saved. */
export function stdinAsText(): NodeJS.ReadableStream {
  if (process.stdin.isTTY) return process.stdin;
  // Whoever still reads hears of an error. Closing stdin after that is none.
  return Readable.from(decodeLines(process.stdin)).on("error", () => undefined);
}
