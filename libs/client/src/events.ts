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

/** The events of one connection. A broken one ends as a closed one does. */
async function* eventsIn(body: NonNullable<Response["body"]>): AsyncGenerator<ApiEvent> {
  const reader = body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (;;) {
      const frame = await reader.read().catch(() => undefined);
      if (!frame?.value) return;
      yield ApiEvent.parse(JSON.parse(frame.value.data));
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}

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
    const request = { method: "get", path, headers, signal, repeatable: true };
    const { status, body } = await send({ ...connection, retries }, request);
    if (status === 204 || !body) return;
    retries ??= RECONNECT_RETRIES;
    const seenBefore = last;
    for await (const event of eventsIn(body)) {
      last = event.id;
      yield event;
    }
    if (last === seenBefore) await pause(RECONNECT_MS, signal);
  }
}
