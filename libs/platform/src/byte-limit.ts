export const MEGABYTE = 2 ** 20;

/** A response of Node's `fetch` or of undici's, whose classes differ. */
export type Fetched = Pick<Response, "ok" | "status" | "headers" | "body">;

export class TooLarge extends Error {
  override readonly name = "TooLarge";

  /** `limit` is as people read it, such as "10 MB". */
  constructor(limit: string) {
    super(`a reply of over ${limit}`);
  }
}

/** Libraries wrap the error that ended a body. */
export function tooLargeIn(error: unknown): TooLarge | undefined {
  if (error instanceof TooLarge) return error;
  return error instanceof Error ? tooLargeIn(error.cause) : undefined;
}

/**
 * Limits what is read of a response. It counts bytes after decompression, which undici's
 * `maxResponseSize` does not.
 */
export class ByteLimit {
  readonly #megabytes: number;
  readonly #onExceeded: ((error: TooLarge) => void) | undefined;
  #bytes = 0;

  constructor(megabytes: number, onExceeded?: (error: TooLarge) => void) {
    this.#megabytes = megabytes;
    this.#onExceeded = onExceeded;
  }

  /** Past the limit, the body fails with `TooLarge` and its connection is closed. */
  apply(response: Fetched): Response {
    const { body, status, headers } = response;
    if (!body) return new Response(null, { status, headers });
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, output) => {
        this.#count(chunk.byteLength);
        output.enqueue(chunk);
      },
    });
    return new Response(body.pipeThrough(counter), { status, headers });
  }

  /** For a stream that carries one reply after another. */
  restart(): void {
    this.#bytes = 0;
  }

  #count(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes <= this.#megabytes * MEGABYTE) return;
    const error = new TooLarge(`${this.#megabytes} MB`);
    this.#onExceeded?.(error);
    throw error;
  }
}
