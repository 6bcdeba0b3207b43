// Replies that stay open on a run or a thread: a wait for it to settle, and a stream of its events.
import type { ApiEvent } from "@tripmate/contracts";
import {
  followEvents,
  untilSettled,
  type Engine,
  type NumberedEvent,
  type Run,
  type Subscriptions,
} from "@tripmate/engine";
import { isRevoked, sendEvents, type Caller } from "@tripmate/http";
import type { Response } from "express";

interface OpenCall {
  caller: Caller;
  response: Response;
  untilClosed: () => AbortSignal;
}

/** A signal that aborts with `closed`, or after the seconds that the caller will wait. */
function waitingFor(seconds: number, closed: AbortSignal): AbortSignal {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), closed.aborted ? 0 : seconds * 1000);
  closed.addEventListener("abort", () => {
    clearTimeout(timer);
    waiting.abort();
  });
  return waiting.signal;
}

export function createWatcher<State, Meta>(
  { runs, store }: Engine<State, Meta>,
  subscriptions: Subscriptions,
) {
  return {
    /** The run once it is parked or ended, or as it is when the wait is over. Null if it is gone. */
    settled(id: string, seconds: number, closed: AbortSignal) {
      return untilSettled({ runs, subscriptions }, id, waitingFor(seconds, closed));
    },

    /** Answers with server-sent events, until they end, the caller leaves or its key is revoked. */
    async stream(
      { caller, response, untilClosed }: OpenCall,
      from: Parameters<typeof followEvents>[1],
      view: (event: NumberedEvent, run: Run<Meta>) => ApiEvent,
    ): Promise<undefined> {
      const closed = untilClosed();
      async function* events() {
        for await (const { event, run } of followEvents({ runs, subscriptions }, from, closed)) {
          if (await isRevoked(store, caller)) return;
          yield view(event, run);
        }
      }
      await sendEvents(response, events(), closed);
    },
  };
}
