import type { Cluster, Redis } from "ioredis";

export type RedisClient = Redis | Cluster;

/** A process's ways to a single Redis or to a cluster. */
export interface Connections {
  /** The shared connection. Its commands fail quickly while Redis is down. */
  readonly redis: RedisClient;
  /** A new connection that waits for Redis instead, for a queue's worker. Close it. */
  connect(): RedisClient;
  /** A new connection that hears every channel, and is "ready" again after each gap. Close it. */
  connectSubscriber(): Redis;
  /** The shared connection to each server, for commands that name no key. */
  servers(role: "master" | "all"): Redis[];
}

export const reconnectDelayMs = (attempt: number) => Math.min(attempt * 100, 1000);

/** The answers of the servers that give one, so that a failed node of a cluster fails no report. */
export async function askServers<Answer>(
  servers: Redis[],
  ask: (server: Redis) => Promise<Answer>,
): Promise<Answer[]> {
  const results = await Promise.allSettled(servers.map(ask));
  const answers = results.flatMap((each) => (each.status === "fulfilled" ? [each.value] : []));
  if (answers.length > 0) return answers;
  const failure = results.find((each) => each.status === "rejected");
  throw failure?.reason ?? new Error("Connection is closed.");
}
