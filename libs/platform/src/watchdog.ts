import type { Redis } from "ioredis";

/** Together, short enough for the API to answer 503 within two seconds when Redis hangs. */
const TICK_MS = 200;
const SILENT_TICKS = 7;

const PROBE_TICKS = 25;

/**
 * Drops a connection that has stopped answering, which fails its commands and reconnects.
 * It counts ticks and not time, so a stall in our own event loop is never blamed on Redis.
 */
export function dropWhenSilent(redis: Redis, silentTicks = SILENT_TICKS): () => void {
  let oldest: unknown;
  let ticks = 0;
  const timer = setInterval(() => {
    const waiting: unknown = redis.commandQueue.peekFront();
    ticks = waiting && waiting === oldest ? ticks + 1 : 0;
    oldest = waiting;
    if (ticks >= silentTicks) redis.stream.destroy();
  }, TICK_MS).unref();
  return () => clearInterval(timer);
}

/**
 * For a connection that waits for Redis. It may be idle, as a subscriber is, and then only a ping
 * shows that the network has lost it. Its commands are sent again, so it is given longer.
 */
export function keepProbing(redis: Redis): () => void {
  const stopWatching = dropWhenSilent(redis, PROBE_TICKS);
  const timer = setInterval(() => {
    if (redis.status === "ready") redis.ping().catch(() => undefined);
  }, PROBE_TICKS * TICK_MS).unref();
  return () => {
    clearInterval(timer);
    stopWatching();
  };
}
