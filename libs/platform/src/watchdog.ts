import type { Redis } from "ioredis";

/** Together, short enough for the API to answer 503 within two seconds when Redis hangs. */
const TICK_MS = 200;
const SILENT_TICKS = 7;

/**
 * Drops a connection that has stopped answering, which fails its commands and reconnects.
 * It counts ticks and not time, so a stall in our own event loop is never blamed on Redis.
 */
export function dropWhenSilent(redis: Redis): () => void {
  let oldest: unknown;
  let ticks = 0;
  const timer = setInterval(() => {
    const waiting: unknown = redis.commandQueue.peekFront();
    ticks = waiting && waiting === oldest ? ticks + 1 : 0;
    oldest = waiting;
    if (ticks >= SILENT_TICKS) redis.stream.destroy();
  }, TICK_MS).unref();
  return () => clearInterval(timer);
}
