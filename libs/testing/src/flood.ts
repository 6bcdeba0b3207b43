import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";

/** Far past every limit. The reply then stays open, so only its reader can end it. */
const MOST_BYTES = 100 * 2 ** 20;
const WRITE_BYTES = 2 ** 16;

export interface Flood {
  status?: number;
  type?: string;
  gzip?: boolean;
  opening?: string;
  /** Sent over and over. Without it, the reply is only held open. */
  piece?: string;
}

/** Sends a reply that never ends. Resolves when the reader has closed the connection. */
export async function flood(response: ServerResponse, options: Flood): Promise<void> {
  const { status = 200, type = "application/json", gzip, opening = "", piece } = options;
  const closed = once(response, "close");
  async function* body() {
    yield opening;
    const batch = piece?.repeat(Math.ceil(WRITE_BYTES / piece.length));
    for (let sent = 0; batch && sent < MOST_BYTES; sent += batch.length) yield batch;
    await closed;
  }
  if (!response.headersSent) {
    response.writeHead(status, {
      "content-type": type,
      ...(gzip && { "content-encoding": "gzip" }),
    });
    response.flushHeaders();
  }
  const stages = [Readable.from(body()), ...(gzip ? [createGzip()] : []), response];
  await Promise.allSettled([pipeline(stages), closed]);
}
