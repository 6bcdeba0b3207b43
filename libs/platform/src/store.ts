import type { Redis } from "ioredis";
import { z } from "zod";
import { messageOf } from "./failure.ts";
import type { Store } from "./host.ts";
import type { Logger } from "./log.ts";
import { parseRedisUrl, type RedisOptions } from "./redis-url.ts";
import { readSettings, setting, SettingError, type Env } from "./settings.ts";
import { Watchdog } from "./watchdog.ts";

export const StoreSettings = z.object({
  REDIS_URL: z.string({ error: "is not set; `tripmate up` runs a private Redis without it" }),
  TRIPMATE_PREFIX: z
    .string()
    .regex(/^[\w-]+$/, "may hold only letters, digits, _ and -")
    .default("tripmate"),
  TRIPMATE_REDIS_WAIT_SECONDS: setting.positiveNumber.default(15),
});

/** Of `maxmemory`. The rest is for steps in flight, large runs, and Redis's own buffers. */
export const MOST_USED = 0.8;

const REFUSED = /^(WRONGPASS|NOAUTH|NOPERM|ERR .*(AUTH|DB index|cluster mode))|certificate/i;
const DENIED = /\bNOPERM\b|\bERR unknown (sub)?command/;
const OUTAGE =
  /^(Stream isn't writeable|Connection is closed|Reached the max retries|LOADING|READONLY|MASTERDOWN|NOREPLICAS|MISCONF|BUSY|OOM)/;

/** Whether an error means that Redis cannot serve now, so that the same call may work later. */
export function isStoreOutage(error: unknown): boolean {
  return error instanceof Error && OUTAGE.test(error.message);
}

/** Whether an error means that this user may not do something, or that the server has it off. */
export function isStoreDenial(error: unknown): boolean {
  return DENIED.test(messageOf(error));
}

/** The fields of Redis's INFO reply. There are none for a user who is denied INFO. */
export async function readServerInfo(redis: Redis, ...sections: string[]) {
  const reply = await redis.info(...sections).catch((error: unknown) => {
    if (isStoreDenial(error)) return "";
    throw error;
  });
  const lines = reply.split("\r\n").filter(Boolean);
  return new Map(lines.map((line) => [line.split(":", 1)[0], line.slice(line.indexOf(":") + 1)]));
}

function whenReady(redis: Redis, waitSeconds: number): Promise<void> {
  return new Promise((resolve, reject) => {
    let problem = "no answer";
    const fail = () => reject(new SettingError("REDIS_URL", `cannot use Redis there: ${problem}`));
    const timer = setTimeout(fail, waitSeconds * 1000);
    redis.once("ready", resolve);
    redis.once("ready", () => clearTimeout(timer));
    redis.on("error", (error: Error & { code?: string }) => {
      problem = error.message || (error.code ?? problem);
      if (!REFUSED.test(problem)) return;
      clearTimeout(timer);
      fail();
    });
  });
}

async function checkServer(redis: Redis, log: Logger): Promise<void> {
  const info = await readServerInfo(redis).catch((error: unknown) => {
    throw new SettingError("REDIS_URL", `cannot use Redis there: ${messageOf(error)}`);
  });
  if (info.size === 0) {
    log.warn("Redis denies INFO, so its settings and its memory go unchecked: allow +info");
    return;
  }
  if (info.has("sentinel_masters")) {
    const problem = "is a Sentinel; write it as redis+sentinel://HOST:PORT/MASTER_NAME";
    throw new SettingError("REDIS_URL", problem);
  }
  if (info.get("cluster_enabled") === "1") {
    const problem = "Redis Cluster is not supported; use a single Redis, or Sentinel for failover";
    throw new SettingError("REDIS_URL", problem);
  }
  if (Number.parseInt(info.get("redis_version") ?? "") < 7) {
    throw new SettingError("REDIS_URL", "needs Redis 7 or later, or Valkey");
  }
  if (info.get("role") === "slave") {
    log.warn("Redis is a replica, so nothing can be written: point REDIS_URL at the primary");
  }
  if (info.get("maxmemory_policy") !== "noeviction") {
    log.warn("Redis may evict keys, which loses runs: set maxmemory-policy to noeviction");
  }
  if (info.get("aof_enabled") === "0") {
    log.warn("Redis has no append-only file, so a restart loses runs: set appendonly to yes");
  }
}

function logOutages(redis: Redis, log: Logger): void {
  let down = false;
  redis.on("reconnecting", () => {
    if (!down) log.warn("lost the connection to Redis; reconnecting");
    down = true;
  });
  redis.on("ready", () => {
    if (down) log.info("reconnected to Redis");
    down = false;
  });
}

/** Connects, waiting a while for a Redis that is still starting. */
export async function openStore(env: Env, log: Logger): Promise<Store & { close(): void }> {
  const settings = readSettings(StoreSettings, env);
  const backoff = (attempt: number) => Math.min(attempt * 100, 1000);
  const options = {
    ...parseRedisUrl(settings.REDIS_URL),
    retryStrategy: backoff,
    sentinelRetryStrategy: backoff,
    // After a failover the old primary still answers, as a replica.
    reconnectOnError: (error) => error.message.startsWith("READONLY"),
  } satisfies RedisOptions;
  // Not at the top, since MCP servers and most commands never open a store.
  const { BatchingRedis } = await import("./batching-redis.ts");
  const redis = new BatchingRedis({
    ...options,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
  });
  try {
    await whenReady(redis, settings.TRIPMATE_REDIS_WAIT_SECONDS);
    await checkServer(redis, log);
  } catch (error) {
    redis.disconnect();
    throw error;
  }
  logOutages(redis, log);
  // Each queue listens to this connection.
  redis.setMaxListeners(100);
  const watchdog = new Watchdog();
  watchdog.dropWhenSilent(redis);
  return {
    prefix: settings.TRIPMATE_PREFIX,
    redis,
    connect() {
      const waiting = new BatchingRedis({ ...options, maxRetriesPerRequest: null });
      watchdog.keepProbing(waiting);
      // The shared connection reports an outage once, for all of them.
      return waiting.on("error", () => undefined);
    },
    close() {
      watchdog.stop();
      redis.disconnect();
    },
  };
}
