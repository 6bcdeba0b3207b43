import { randomUUID } from "node:crypto";
import { createLogger, type Store } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { afterAll, beforeAll } from "vitest";
import { startChosenRedis } from "./redis-cluster.ts";
import type { TestRedis } from "./redis-server.ts";

export * from "./redis-server.ts";

/** The keys that match a pattern, on whichever master. */
export async function findKeys(store: Store, pattern: string): Promise<string[]> {
  const found = await Promise.all(store.servers("master").map((master) => master.keys(pattern)));
  return found.flat();
}

/** Gives the calling test file a Redis and a store with its own prefix, from `beforeAll` on. */
export function useStore(): () => Store {
  let redis: TestRedis | undefined;
  let store: Awaited<ReturnType<typeof openStore>> | undefined;

  beforeAll(async () => {
    redis = await startChosenRedis();
    const env = { REDIS_URL: redis.url, TRIPMATE_PREFIX: `test-${randomUUID().slice(0, 8)}` };
    store = await openStore(env, createLogger({ TRIPMATE_LOG_LEVEL: "silent" }));
  });
  afterAll(async () => {
    store?.close();
    await redis?.close();
  });

  return () => {
    if (!store) throw new Error("The store opens in beforeAll: ask for it in a test or a hook.");
    return store;
  };
}
