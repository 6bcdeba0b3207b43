import type { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { z } from "zod";
import { askServers, type Connections, type RedisClient } from "./connections.ts";
import { ArchiveUnavailableError, messageOf } from "./failure.ts";
import type { Store } from "./host.ts";
import type { Logger } from "./log.ts";
import { partitionsOf } from "./partitions.ts";
import { parseRedisUrl } from "./redis-url.ts";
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

const WHOLE_POLL_MS = 250;

const REFUSED =
  /^(WRONGPASS|NOAUTH|NOPERM|ERR .*(AUTH|DB index|cluster (mode|support)))|certificate/i;
const DENIED = /\bNOPERM\b|\bERR unknown (sub)?command/;
const OUTAGE =
  /^(Stream isn't writeable|Connection is closed|Reached the max retries|LOADING|READONLY|MASTERDOWN|NOREPLICAS|MISCONF|BUSY|OOM)/;

/** A master is being replaced, or a slot is being moved. */
const CLUSTER_OUTAGE =
  /^(CLUSTERDOWN|TRYAGAIN|Too many Cluster redirections|Cluster is|None of startup nodes|Failed to refresh slots|ERR Script attempted to .*(non local key|cluster is down))/;

/** Whether an error means that Redis or the archive cannot serve now, so the same call may work later. */
export function isStoreOutage(error: unknown): boolean {
  if (error instanceof ArchiveUnavailableError) return true;
  return (
    error instanceof Error && (OUTAGE.test(error.message) || CLUSTER_OUTAGE.test(error.message))
  );
}

/** Whether an error means that this user may not do something, or that the server has it off. */
export function isStoreDenial(error: unknown): boolean {
  return DENIED.test(messageOf(error));
}

/** The fields of Redis's INFO reply. There are none for a user who is denied INFO. */
export async function readServerInfo(redis: RedisClient, ...sections: string[]) {
  const reply = await redis.info(...sections).catch((error: unknown) => {
    if (isStoreDenial(error)) return "";
    throw error;
  });
  const lines = reply.split("\r\n").filter(Boolean);
  return new Map(lines.map((line) => [line.split(":", 1)[0], line.slice(line.indexOf(":") + 1)]));
}

export type ServerInfo = Awaited<ReturnType<typeof readServerInfo>>;

/** The INFO of each master that answers. A single Redis is one master. */
export function readMastersInfo(store: Connections, ...sections: string[]): Promise<ServerInfo[]> {
  return askServers(store.servers("master"), (master) => readServerInfo(master, ...sections));
}

/** The memory of the master that is nearest its limit. Without INFO, the figures are NaN. */
export async function readFullestMaster(store: Connections) {
  const masters = (await readMastersInfo(store, "memory")).map((info) => ({
    usedBytes: Number(info.get("used_memory")),
    maxBytes: Number(info.get("maxmemory")),
  }));
  const fullness = ({ usedBytes, maxBytes }: (typeof masters)[number]) =>
    usedBytes / (maxBytes || Number.MAX_SAFE_INTEGER);
  const fullest = masters.reduce((a, b) => (fullness(b) > fullness(a) ? b : a));
  return { ...fullest, masters: masters.length };
}

function whenReady(redis: EventEmitter, waitSeconds: number): Promise<void> {
  return new Promise((resolve, reject) => {
    let problem = "no answer";
    const fail = () => reject(new SettingError("REDIS_URL", `cannot use Redis there: ${problem}`));
    const timer = setTimeout(fail, waitSeconds * 1000);
    redis.once("ready", resolve);
    redis.once("ready", () => clearTimeout(timer));
    const onError = (error: Error & { code?: string }) => {
      // A cluster sums its nodes' errors up in words that give no cause.
      if (isStoreOutage(error) && problem !== "no answer") return;
      problem = error.message || (error.code ?? problem);
      if (!REFUSED.test(problem)) return;
      clearTimeout(timer);
      fail();
    };
    redis.on("error", onError).on("node error", onError);
    redis.once("connect", () => (problem = "it is not ready to serve"));
  });
}

/** A cluster counts as ready while a master is being replaced. This waits for that, for a while. */
export async function whenWhole(store: Store, env: Env): Promise<void> {
  if (!store.isCluster) return;
  const deadline = Date.now() + readSettings(StoreSettings, env).TRIPMATE_REDIS_WAIT_SECONDS * 1000;
  while (Date.now() < deadline) {
    const probes = partitionsOf(store).map((partition) => store.redis.exists(partition));
    if (!(await Promise.all(probes).then(() => false, isStoreOutage))) return;
    await sleep(WHOLE_POLL_MS);
  }
}

/** Throws if the server will not do. Otherwise gives what is unwise about it. */
function warningsAbout(info: ServerInfo, isCluster: boolean): string[] {
  if (info.size === 0) {
    return ["Redis denies INFO, so its settings and its memory go unchecked: allow +info"];
  }
  if (info.has("sentinel_masters")) {
    const problem = "is a Sentinel; write it as redis+sentinel://HOST:PORT/MASTER_NAME";
    throw new SettingError("REDIS_URL", problem);
  }
  if (info.get("cluster_enabled") === "1" && !isCluster) {
    const problem = "is a node of a Redis Cluster; write it as redis+cluster://HOST:PORT";
    throw new SettingError("REDIS_URL", problem);
  }
  if (Number.parseInt(info.get("redis_version") ?? "") < 7) {
    throw new SettingError("REDIS_URL", "needs Redis 7 or later, or Valkey");
  }
  const warnings = [];
  if (info.get("role") === "slave" && !isCluster) {
    warnings.push("Redis is a replica, so nothing can be written: point REDIS_URL at the primary");
  }
  if (info.get("maxmemory_policy") !== "noeviction") {
    warnings.push("Redis may evict keys, which loses runs: set maxmemory-policy to noeviction");
  }
  if (info.get("aof_enabled") === "0") {
    warnings.push("Redis has no append-only file, so a restart loses runs: set appendonly to yes");
  }
  return warnings;
}

async function checkServers(store: Store, log: Logger): Promise<void> {
  const infos = await readMastersInfo(store).catch((error: unknown) => {
    throw new SettingError("REDIS_URL", `cannot use Redis there: ${messageOf(error)}`);
  });
  const warnings = infos.flatMap((info) => warningsAbout(info, store.isCluster));
  for (const warning of new Set(warnings)) log.warn(warning);
}

function logOutages(redis: EventEmitter, log: Logger): void {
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

/** Tells of each node of a cluster once when it is lost, and once when it is back. */
function logLostNodes(redis: EventEmitter, log: Logger): void {
  const lost = new Set<string>();
  redis.on("node error", (err: Error, node: string) => {
    if (!lost.has(node)) log.warn({ node, cause: err.message }, "cannot reach a node of Redis");
    lost.add(node);
  });
  redis.on("+node", (added: Redis) => {
    const node = `${added.options.host}:${added.options.port}`;
    added.once("ready", () => lost.delete(node) && log.info({ node }, "reached a node of Redis"));
  });
}

/** Connects, waiting a while for a Redis that is still starting. */
export async function openStore(env: Env, log: Logger): Promise<Store & { close(): void }> {
  const settings = readSettings(StoreSettings, env);
  const address = parseRedisUrl(settings.REDIS_URL);
  const isCluster = "seeds" in address;
  const watchdog = new Watchdog();
  // Not at the top, since MCP servers and most commands never open a store.
  const connections = isCluster
    ? (await import("./cluster-connections.ts")).connectToCluster(address, watchdog)
    : (await import("./single-connections.ts")).connectToSingle(address, watchdog);
  const { redis } = connections;
  const store = {
    ...connections,
    prefix: settings.TRIPMATE_PREFIX,
    isCluster,
    close() {
      watchdog.stop();
      redis.disconnect();
    },
  };
  try {
    await whenReady(redis, settings.TRIPMATE_REDIS_WAIT_SECONDS);
    await checkServers(store, log);
  } catch (error) {
    store.close();
    throw error;
  }
  watchdog.start();
  logOutages(redis, log);
  logLostNodes(redis, log);
  // Each queue listens to this connection.
  redis.setMaxListeners(100);
  return store;
}
