// The SDK's HTTP transports read a reply for as long as it comes, even once its call is cancelled.
import type { FetchLike, JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/client";
import { jsonIn } from "@tripmate/platform";
import { ByteLimit, TooLarge } from "@tripmate/platform/byte-limit";
import { z } from "zod";
import { REPLY_MEGABYTES, TOO_LARGE_CODE } from "./reply-limit.ts";

/** Between two answers. */
const MOST_OTHER_MESSAGES = 10_000;
/** A reply may end by itself just after its answer, and its connection can then be used again. */
const LINGER_MS = 1000;
const NOTIFYING_MS = 30_000;

const Id = z.union([z.string(), z.number()]);
const Request = z.object({ id: Id, method: z.string() });
const Cancellation = z.object({
  method: z.literal("notifications/cancelled"),
  params: z.object({ requestId: Id }),
});

const answerIdOf = (message: JSONRPCMessage) => ("method" in message ? undefined : message.id);

function abortAfter(controller: AbortController, delayMs: number): AbortController {
  setTimeout(() => controller.abort(), delayMs).unref();
  return controller;
}

/**
 * Makes a transport that reads a reply only up to the limit, and only while its request is awaited.
 * A request whose reply is too large gets an error with `TOO_LARGE_CODE`.
 */
export function boundedHttp(open: (fetch: FetchLike) => Transport): Transport {
  const awaited = new Map<RequestId, AbortController>();
  /** The SSE transport gets every answer through one stream. */
  let sharedStream: ByteLimit | undefined;
  let otherMessages = 0;

  function stopReading(id: RequestId): void {
    awaited.get(id)?.abort();
    awaited.delete(id);
  }

  function refuse(id: RequestId, { message }: TooLarge): void {
    const reading = awaited.get(id);
    if (!reading) return;
    transport.onmessage?.({ jsonrpc: "2.0", id, error: { code: TOO_LARGE_CODE, message } });
    reading.abort();
  }

  function refuseAll(error: TooLarge): void {
    for (const id of awaited.keys()) refuse(id, error);
    void transport.close();
  }

  const transport = open(async (url, init = {}) => {
    if (typeof init.body !== "string") {
      const limit = new ByteLimit(REPLY_MEGABYTES, refuseAll);
      if (!transport.hasPerRequestStream) sharedStream = limit;
      return limit.apply(await fetch(url, init));
    }
    const id = Request.safeParse(jsonIn(init.body)).data?.id;
    const reading =
      id === undefined ? abortAfter(new AbortController(), NOTIFYING_MS) : awaited.get(id);
    const ends = [reading?.signal ?? AbortSignal.abort(), ...(init.signal ? [init.signal] : [])];
    const response = await fetch(url, { ...init, signal: AbortSignal.any(ends) });
    const onExceeded = (error: TooLarge) => id !== undefined && refuse(id, error);
    return new ByteLimit(REPLY_MEGABYTES, onExceeded).apply(response);
  });

  const send = transport.send.bind(transport);
  transport.send = async (message, options) => {
    const cancelled = Cancellation.safeParse(message).data?.params.requestId;
    if (cancelled !== undefined) stopReading(cancelled);
    const id = Request.safeParse(message).data?.id;
    if (id === undefined) return send(message, options);

    const reading = new AbortController();
    awaited.set(id, reading);
    // From revision 2026-07-28 on, this is how the client cancels.
    options?.requestSignal?.addEventListener("abort", () => stopReading(id));
    try {
      // With the signal, the SDK does not resume a reply that was cut on purpose.
      await send(message, { ...options, requestSignal: reading.signal });
    } catch (error) {
      stopReading(id);
      throw error;
    }
  };

  // The client keeps this handler, and calls it before its own.
  transport.onmessage = (message) => {
    const id = answerIdOf(message);
    const reading = id === undefined ? undefined : awaited.get(id);
    if (id !== undefined && reading) {
      awaited.delete(id);
      abortAfter(reading, LINGER_MS);
      sharedStream?.restart();
      otherMessages = 0;
    } else if (++otherMessages === MOST_OTHER_MESSAGES) {
      refuseAll(new TooLarge(`${MOST_OTHER_MESSAGES.toLocaleString("en")} messages`));
    }
  };
  return transport;
}
