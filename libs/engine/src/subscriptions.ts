import type { Store } from "@tripmate/platform";
import type { Redis } from "ioredis";

/** A subscription that is refused, or whose connection hangs, delays the first read this long. */
const SUBSCRIBE_WAIT_MS = 50;

/** Gets each message, and null whenever messages may have been missed. */
type Listener = (message: string | null) => void;

/** Any number of listeners on one Redis connection, which opens with the first of them. */
export class Subscriptions {
  readonly #store: Store;
  readonly #listeners = new Map<string, Set<Listener>>();
  #redis: Redis | undefined;

  constructor(store: Store) {
    this.#store = store;
  }

  /** The listener also gets null once the subscription has taken effect. Gives a way to stop. */
  listen(channel: string, listener: Listener): () => void {
    const redis = (this.#redis ??= this.#connect());
    const listeners = this.#listeners.get(channel) ?? new Set();
    this.#listeners.set(channel, listeners.add(listener));
    if (listeners.size === 1) this.#subscribe(redis, channel);
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(channel);
      redis.unsubscribe(channel).catch(() => undefined);
    };
  }

  /** Yields to begin with, then after each burst of messages not in `ignored`, until `signal` aborts. */
  async *wakeUps(
    channel: string,
    signal: AbortSignal,
    ignored: string[] = [],
  ): AsyncGenerator<void> {
    let wake: () => void = () => undefined;
    const onWake = () => wake();
    const subscribesNow = this.#redis?.status === "ready" && !this.#listeners.has(channel);
    const stop = this.listen(channel, (message) => {
      if (message === null || !ignored.includes(message)) wake();
    });
    signal.addEventListener("abort", onWake);
    try {
      // The subscription's taking effect is about to wake the caller, and one read will do.
      if (subscribesNow && !signal.aborted) {
        const impatience = setTimeout(onWake, SUBSCRIBE_WAIT_MS);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(impatience);
      }
      while (!signal.aborted) {
        // Armed before the caller reads, so a message sent during the read is not lost.
        const woken = new Promise<void>((resolve) => (wake = resolve));
        yield;
        await woken;
      }
    } finally {
      signal.removeEventListener("abort", onWake);
      stop();
    }
  }

  close(): void {
    this.#redis?.disconnect();
  }

  #connect(): Redis {
    const redis = this.#store.connectSubscriber();
    redis.on("message", (channel: string, message: string) => this.#tell(channel, message));
    redis.on("ready", () => {
      for (const channel of this.#listeners.keys()) this.#subscribe(redis, channel);
    });
    return redis;
  }

  #subscribe(redis: Redis, channel: string): void {
    redis.subscribe(channel).then(
      () => this.#tell(channel, null),
      () => undefined,
    );
  }

  #tell(channel: string, message: string | null): void {
    for (const listener of this.#listeners.get(channel) ?? []) listener(message);
  }
}
