import { BatchingRedis } from "./batching-redis.ts";
import { reconnectDelayMs, type Connections } from "./connections.ts";
import type { RedisOptions } from "./redis-url.ts";
import type { Watchdog } from "./watchdog.ts";

/** To one server, named outright or by its sentinels. */
export function connectToSingle(address: RedisOptions, watchdog: Watchdog): Connections {
  const options = {
    ...address,
    retryStrategy: reconnectDelayMs,
    sentinelRetryStrategy: reconnectDelayMs,
    // After a failover the old primary still answers, as a replica.
    reconnectOnError: (error) => error.message.startsWith("READONLY"),
  } satisfies RedisOptions;
  const redis = new BatchingRedis({
    ...options,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
  });
  watchdog.dropWhenSilent(redis);

  function connect() {
    const waiting = new BatchingRedis({ ...options, maxRetriesPerRequest: null });
    watchdog.keepProbing(waiting);
    // The shared connection reports an outage once, for all of them.
    return waiting.on("error", () => undefined);
  }
  return { redis, connect, connectSubscriber: connect, servers: () => [redis] };
}
