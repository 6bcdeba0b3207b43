import { ensureRedisProgram } from "@tripmate/local-redis";

/** Once, so that test files running side by side do not each start an install. */
export async function setup(): Promise<void> {
  await ensureRedisProgram(process.env, console.error);
}
