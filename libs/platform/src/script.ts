import { createHash } from "node:crypto";
import type { RedisClient } from "./connections.ts";
import { messageOf } from "./failure.ts";

export type Script = (
  redis: RedisClient,
  keys: string[],
  args: (string | number | Buffer)[],
) => Promise<unknown>;

/** A Lua script, called by its hash and sent whole only when Redis does not know it. */
export function defineScript(lua: string): Script {
  const hash = createHash("sha1").update(lua).digest("hex");
  return async (redis, keys, args) => {
    try {
      return await redis.evalsha(hash, keys.length, ...keys, ...args);
    } catch (error) {
      if (!messageOf(error).startsWith("NOSCRIPT")) throw error;
      return redis.eval(lua, keys.length, ...keys, ...args);
    }
  };
}
