import type { Redis } from "ioredis";

/** Together, short enough for the API to answer 503 within two seconds when Redis hangs. */
const TICK_MS = 200;
const SILENT_TICKS = 7;

const PROBE_TICKS = 25;

/**
 * Drops connections that have stopped answering, which fails their commands and reconnects.
 * It counts ticks and not time, so a stall in our own event loop is never blamed on Redis.
 * One timer serves them all, because waking up is most of what an idle process does.
 */
export class Watchdog {
  readonly #checks = new Set<() => void>();
  #timer: NodeJS.Timeout | undefined;

  start(): void {
    this.#timer = setInterval(() => this.#checks.forEach((check) => check()), TICK_MS).unref();
  }

  dropWhenSilent(redis: Redis, silentTicks = SILENT_TICKS): void {
    let oldest: unknown;
    let ticks = 0;
    this.#watch(redis, () => {
      const waiting: unknown = redis.commandQueue.peekFront();
      ticks = waiting && waiting === oldest ? ticks + 1 : 0;
      oldest = waiting;
      if (ticks >= silentTicks) redis.stream.destroy();
    });
  }

  /**
   * For a connection that waits for Redis. It may be idle, as a subscriber is, and then only a ping
   * shows that the network has lost it. Its commands are sent again, so it is given longer.
   */
  keepProbing(redis: Redis): void {
    this.dropWhenSilent(redis, PROBE_TICKS);
    let ticks = 0;
    this.#watch(redis, () => {
      ticks += 1;
      if (ticks % PROBE_TICKS === 0 && redis.status === "ready") {
        redis.ping().catch(() => undefined);
      }
    });
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** A cluster replaces its connections to lost nodes, so a check ends with its connection. */
  #watch(redis: Redis, check: () => void): void {
    this.#checks.add(check);
    redis.once("end", () => this.#checks.delete(check));
  }
}
