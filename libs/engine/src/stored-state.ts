// A run's state as Redis holds it: JSON, or "br:" and that JSON's Brotli in base64.
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { Failure } from "@tripmate/platform";

export const MOST_STATE_BYTES = 4_000_000;

/** No JSON begins like this. */
const COMPRESSED = "br:";
/** Below this, the bytes saved are not worth the CPU. */
const LEAST_BYTES_TO_COMPRESS = 4096;
/** A plan is no smaller at 3, and only a tenth smaller at 5, which is over three times as slow. */
const QUALITY = 2;
/** 64 KB, which holds a whole plan. A larger window takes longer to set up. */
const WINDOW_BITS = 16;

/**
 * Only the state of a run at rest, parked or ended, is compressed: an active run's is replaced
 * within seconds. Throws a `Failure` for a state that is over the limit.
 */
export function encodeState(state: unknown, { atRest }: { atRest: boolean }): string {
  const json = JSON.stringify(state);
  const bytes = Buffer.byteLength(json);
  if (bytes > MOST_STATE_BYTES) {
    const message = `The run would hold ${bytes} bytes of data, and the limit is ${MOST_STATE_BYTES}.`;
    throw new Failure("state_too_large", message, { kind: "give_up" });
  }
  if (!atRest || bytes < LEAST_BYTES_TO_COMPRESS) return json;
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: QUALITY,
    [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS,
    [constants.BROTLI_PARAM_SIZE_HINT]: bytes,
  };
  const compressed = COMPRESSED + brotliCompressSync(json, { params }).toString("base64");
  return compressed.length < bytes ? compressed : json;
}

/** The JSON of a stored state. Text that is not compressed comes back as it is. */
export function stateJsonOf(stored: string): string {
  if (!stored.startsWith(COMPRESSED)) return stored;
  const compressed = Buffer.from(stored.slice(COMPRESSED.length), "base64");
  return brotliDecompressSync(compressed, { maxOutputLength: MOST_STATE_BYTES }).toString();
}
