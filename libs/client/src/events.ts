import { ApiEvent } from "@tripmate/contracts";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { pause, send, type Connection } from "./transport.ts";

export interface StreamOptions {
  /** The id of the last event already seen. */
  after?: string | undefined;
  signal?: AbortSignal | undefined;
}

const RECONNECT_MS = 250;
/** About 45 s: a stream that has been open outlasts a restart of the gateway. */
const RECONNECT_RETRIES = 9;

/** Each event of a stream once, across dropped connections, until the server says it is over. */
export async function* readEvents(
  connection: Connection,
  path: string,
  { after, signal }: StreamOptions,
): AsyncGenerator<ApiEvent> {
  let last = after;
  let { retries } = connection;
  for (;;) {
    const headers = last ? { "last-event-id": last } : undefined;
    const { status, body } = await send(
      { ...connection, retries },
      {
        method: "get",
        path,
        headers,
        signal,
        repeatable: true,
      },
    );
    if (status === 204 || !body) return;
    retries ??= RECONNECT_RETRIES;
    const reader = body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())
      .getReader();
    const seenBefore = last;
    try {
      for (;;) {
        // A broken connection is the same as a closed one: the next request says which it was.
        const frame = await reader.read().catch(() => undefined);
        if (!frame?.value) break;
        const event = ApiEvent.parse(JSON.parse(frame.value.data));
        last = event.id;
        yield event;
      }
    } finally {
      await reader.cancel().catch(() => undefined);
    }
    if (last === seenBefore) await pause(RECONNECT_MS, signal);
  }
}
