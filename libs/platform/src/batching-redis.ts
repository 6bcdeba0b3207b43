import { Redis } from "ioredis";

/**
 * Sends the commands of one turn of the event loop in one write. A system call for each was
 * a quarter of the engine's CPU, and Redis flushes its log once for all that it reads together.
 */
export class BatchingRedis extends Redis {
  override sendCommand(...args: Parameters<Redis["sendCommand"]>): unknown {
    const { stream } = this;
    if (this.status === "ready" && !stream.writableCorked) {
      stream.cork();
      setImmediate(() => stream.uncork());
    }
    return super.sendCommand(...args);
  }
}
