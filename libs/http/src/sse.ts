import { once } from "node:events";
import type { ApiEvent } from "@tripmate/contracts";
import type { Response } from "express";
import { HttpProblem } from "./problem.ts";

/** Proxies close a connection that stays silent. */
const HEARTBEAT_MS = 15_000;
/** Above the heartbeat's interval, so only a stream whose bytes are not taken is silent so long. */
const PATIENCE_MS = 20_000;

/**
 * How many events of the run or thread `streamId` the caller has seen. An event's id holds its
 * stream's and ends in its number. Another stream's would silently skip events, so it is refused.
 */
export function eventsSeen(lastEventId: string | undefined, streamId: string): number {
  const [number, stream = ""] = (lastEventId ?? "").split("_").reverse();
  if (!streamId.endsWith(stream)) {
    throw new HttpProblem(400, "invalid_request", "last-event-id: belongs to another stream");
  }
  return Number(number);
}

/** Writes the events as server-sent events, and closes the stream when they end. A reader that takes nothing is dropped. */
export async function sendEvents(
  response: Response,
  events: AsyncIterable<ApiEvent>,
  signal: AbortSignal,
  patienceMs = PATIENCE_MS,
) {
  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
  if (response.req.method === "HEAD") return void response.end();
  response.write("retry: 1000\n\n");
  response.setTimeout(patienceMs, () => response.destroy());
  const heartbeat = setInterval(() => {
    if (response.writableLength === 0) response.write(": alive\n\n");
  }, HEARTBEAT_MS);
  try {
    for await (const event of events) {
      if (signal.aborted) break;
      const frame = `id: ${event.id}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
      if (!response.write(frame)) await once(response, "drain", { signal }).catch(() => undefined);
    }
  } finally {
    clearInterval(heartbeat);
    response.end();
  }
}
