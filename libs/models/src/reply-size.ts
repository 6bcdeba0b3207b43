// How much of a reply is read. A server need not keep to the tokens that it was given.
import { ByteLimit, TooLarge, type Fetched } from "@tripmate/platform/byte-limit";

/** A stream spends some 300 bytes on each token. */
const REPLY_MEGABYTES = 16;
const ERROR_MEGABYTES = 1;
/** Of text, reasoning and tool calls together. */
const MOST_CHARACTERS = 250_000;
const MOST_CALLS = 200;

export function limitBody(response: Fetched): Response {
  return new ByteLimit(response.ok ? REPLY_MEGABYTES : ERROR_MEGABYTES).apply(response);
}

export function checkCharacters(count: number): void {
  if (count <= MOST_CHARACTERS) return;
  throw new TooLarge(`${MOST_CHARACTERS.toLocaleString("en")} characters`);
}

export function checkCalls(count: number): void {
  if (count > MOST_CALLS) throw new TooLarge(`${MOST_CALLS} tool calls`);
}

/** Gives a function that is shown each piece of one reply, and throws when there is too much. */
export function characterCounter(): (piece: unknown) => void {
  let count = 0;
  return (piece) => {
    if (typeof piece === "string") checkCharacters((count += piece.length));
  };
}
