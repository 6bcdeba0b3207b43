import { setTimeout as sleep } from "node:timers/promises";
import type { Host } from "./host.ts";
import type { Logger } from "./log.ts";

type Drain = Parameters<Host["onDrain"]>[0];
type Close = Parameters<Host["onClose"]>[0];

export interface Lifecycle extends Pick<Host, "onDrain" | "onClose"> {
  /** Drains, then closes. Ends within `limitMs` whatever hangs, and never rejects. */
  stop(limitMs: number): Promise<void>;
}

/** The end of the limit is kept for work that was cut short to let go, and for closing. */
const CLOSING_SHARE = 0.2;
const LONGEST_CLOSING_MS = 3_000;

export function createLifecycle(log: Logger): Lifecycle {
  const drains: Drain[] = [];
  const closes: Close[] = [];

  async function attempt(work: Close, until: number): Promise<void> {
    const finished = new AbortController();
    const late = async () => {
      await sleep(Math.max(0, until - Date.now()), undefined, { signal: finished.signal });
      throw new Error("It ran out of time");
    };
    try {
      await Promise.race([work(), late()]);
    } catch (err) {
      log.warn({ err }, "a part of this process did not stop cleanly");
    } finally {
      finished.abort();
    }
  }

  return {
    onDrain: (drain) => void drains.push(drain),
    onClose: (close) => void closes.push(close),
    async stop(limitMs) {
      const end = Date.now() + limitMs;
      const closingMs = Math.min(limitMs * CLOSING_SHARE, LONGEST_CLOSING_MS);
      const deadline = AbortSignal.timeout(Math.round(limitMs - closingMs));
      const drainsEnd = end - closingMs / 2;
      await Promise.all(drains.map((drain) => attempt(() => drain(deadline), drainsEnd)));

      // No close gets more than half of what is left, so one that hangs cannot starve the rest.
      for (const close of closes.toReversed()) await attempt(close, (Date.now() + end) / 2);
    },
  };
}
