import { findPrivateRedis, startPrivateRedis, type PrivateRedis } from "@tripmate/local-redis";
import { createLogger, type Env, type Logger, type Store } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { say } from "../terminal/text.ts";
import { dataDirOf } from "./data-dir.ts";

const borrowed = (url: string): PrivateRedis => ({ url, close: () => Promise.resolve() });

/** For a fleet: the Redis of REDIS_URL, or else a private one that it alone runs. */
export async function provideRedis(env: Env): Promise<PrivateRedis> {
  const url = env["REDIS_URL"]?.trim();
  return url ? borrowed(url) : startPrivateRedis(dataDirOf(env), env, say);
}

/** The URL of REDIS_URL, or else of the private Redis if a fleet is running one. */
export async function findRedis(env: Env): Promise<string | undefined> {
  return env["REDIS_URL"]?.trim() || findPrivateRedis(dataDirOf(env));
}

/** For a brief command: the Redis that is there, or else a private one for as long as it takes. */
export async function withStore<Result>(
  env: Env,
  act: (store: Store, log: Logger) => Promise<Result>,
): Promise<Result> {
  const log = createLogger(env);
  const url = await findRedis(env);
  const redis = url ? borrowed(url) : await provideRedis(env);
  try {
    const store = await openStore({ ...env, REDIS_URL: redis.url }, log);
    return await act(store, log).finally(() => store.close());
  } finally {
    await redis.close();
  }
}
