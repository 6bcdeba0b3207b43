import { Redis } from "ioredis";

/** A longer batch would leave Redis idle while we fill it, and us idle while Redis works on it. */
const MOST_IN_BATCH = 12;

/**
 * Sends the commands of one turn of the event loop in few writes. A system call for each costs
 * a quarter of the engine's CPU, and Redis flushes its log once for all that it reads together.
 */
export class BatchingRedis extends Redis {
  #batched = 0;

  override sendCommand(...args: Parameters<Redis["sendCommand"]>): unknown {
    if (this.status !== "ready") return super.sendCommand(...args);
    const { stream } = this;
    if (!stream.writableCorked) {
      this.#batched = 0;
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    const reply = super.sendCommand(...args);
    if (++this.#batched === MOST_IN_BATCH) stream.uncork();
    return reply;
  }
}
