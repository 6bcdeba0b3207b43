import { once } from "node:events";
import type { ApiEvent } from "@tripmate/contracts";
import type { Response } from "express";

/** Proxies close a connection that stays silent. */
const HEARTBEAT_MS = 15_000;

/** The number of the last event that the caller has seen, from an id that ends in it. */
export function eventsSeen(lastEventId: string | undefined): number {
  return Number(lastEventId?.split("_").at(-1) ?? 0);
}

/** Writes the events as server-sent events, and closes the stream when they end. */
export async function sendEvents(
  response: Response,
  events: AsyncIterable<ApiEvent>,
  signal: AbortSignal,
) {
  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
  if (response.req.method === "HEAD") return void response.end();
  response.write("retry: 1000\n\n");
  const heartbeat = setInterval(() => response.write(": alive\n\n"), HEARTBEAT_MS);
  try {
    for await (const event of events) {
      const frame = `id: ${event.id}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
      if (!response.write(frame)) await once(response, "drain", { signal }).catch(() => undefined);
    }
  } finally {
    clearInterval(heartbeat);
    response.end();
  }
}

/** A signal that aborts with `closed`, or after the seconds that the caller will wait. */
export function waitingFor(seconds: number, closed: AbortSignal): AbortSignal {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), closed.aborted ? 0 : seconds * 1000);
  closed.addEventListener("abort", () => {
    clearTimeout(timer);
    waiting.abort();
  });
  return waiting.signal;
}
