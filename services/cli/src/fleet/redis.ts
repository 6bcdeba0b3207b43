import { findPrivateRedis, startPrivateRedis, type PrivateRedis } from "@tripmate/local-redis";
import type { Env } from "@tripmate/platform";
import { say } from "../terminal/text.ts";
import { dataDirOf } from "./data-dir.ts";

const borrowed = (url: string): PrivateRedis => ({ url, close: () => Promise.resolve() });

/** For a fleet: the Redis of REDIS_URL, or else a private one that it alone runs. */
export async function provideRedis(env: Env): Promise<PrivateRedis> {
  const url = env["REDIS_URL"]?.trim();
  return url ? borrowed(url) : startPrivateRedis(dataDirOf(env), env, say);
}

/** For a brief command, which may also use the private Redis of a running fleet. */
export async function reachRedis(env: Env): Promise<PrivateRedis> {
  const url = env["REDIS_URL"]?.trim() || (await findPrivateRedis(dataDirOf(env)));
  return url ? borrowed(url) : provideRedis(env);
}
