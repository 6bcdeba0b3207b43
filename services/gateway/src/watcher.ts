// Replies that stay open on a run or a thread: a wait for it to settle, and a stream of its events.
import type { ApiEvent } from "@tripmate/contracts";
import {
  followEvents,
  openSubscriptions,
  untilSettled,
  type Engine,
  type Following,
  type NumberedEvent,
} from "@tripmate/engine";
import { isRevoked, sendEvents, type Caller } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import type { Response } from "express";
import { untilSessionEnds } from "./sign-in/session-end.ts";
import { openStreamPool } from "./stream-pool.ts";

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

export function createWatcher<State, Meta>(host: Host, { runs, store }: Engine<State, Meta>) {
  const pool = host.shared(openStreamPool);
  const { inTurn } = pool;
  const watching = { runs, subscriptions: host.shared(openSubscriptions), inTurn };

  return {
    /** The run once it is parked or ended, or as it is when the wait is over. Null if it is gone. */
    settled(id: string, seconds: number, closed: AbortSignal) {
      return untilSettled(watching, id, waitingFor(seconds, closed));
    },

    /** Whether the run exists and is the caller's, found without loading it. */
    async isOwn({ tenant }: Caller, id: string): Promise<boolean> {
      return (await inTurn(() => runs.readTenant(id))) === tenant;
    },

    /** Answers with server-sent events, until they end, the caller leaves or its access ends. */
    async stream<Context>(
      { caller, response, untilClosed }: OpenCall,
      following: Following<Context>,
      view: (event: NumberedEvent, context: Context) => ApiEvent,
    ): Promise<undefined> {
      const closed = untilSessionEnds(host, caller, untilClosed());
      pool.take(caller, closed);
      async function* views() {
        for await (const page of followEvents(watching, following, closed)) {
          if (await isRevoked(store, caller)) return;
          for (const event of page.events) yield view(event, page.context);
        }
      }
      await sendEvents(response, views(), closed);
    },
  };
}
