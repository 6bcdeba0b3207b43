// Redis keys as JSON that a person can read, and back again byte for byte.
import type { RedisClient } from "@tripmate/platform";
import { z } from "zod";

/** A stored text. One that holds a JSON object or array is shown as that. */
const Text = z.union([z.string(), z.array(z.unknown()), z.record(z.string(), z.unknown())]);
type Text = z.infer<typeof Text>;

const Content = z.discriminatedUnion("type", [
  z.object({ type: z.literal("string"), value: Text }),
  z.object({ type: z.literal("list"), value: z.array(Text) }),
  z.object({ type: z.literal("hash"), value: z.record(z.string(), Text) }),
  z.object({ type: z.literal("zset"), value: z.record(z.string(), z.number()) }),
]);
type Content = z.infer<typeof Content>;

export const Dump = z.record(z.string(), Content.and(z.object({ ttl_ms: z.int().optional() })));
export type Dump = z.infer<typeof Dump>;

const stored = (text: Text) => (typeof text === "string" ? text : JSON.stringify(text));

function shown(text: string): Text {
  try {
    const parsed = Text.parse(JSON.parse(text));
    return stored(parsed) === text ? parsed : text;
  } catch {
    return text;
  }
}

async function readContent(redis: RedisClient, key: string): Promise<Content> {
  const type = await redis.type(key);
  switch (type) {
    case "string":
      return { type, value: shown((await redis.get(key)) ?? "") };
    case "list":
      return { type, value: (await redis.lrange(key, 0, -1)).map(shown) };
    case "hash": {
      const fields = Object.entries(await redis.hgetall(key));
      return { type, value: Object.fromEntries(fields.map(([name, text]) => [name, shown(text)])) };
    }
    case "zset": {
      const value: Record<string, number> = {};
      for (const member of await redis.zrange(key, "0", "-1")) {
        value[member] = Number(await redis.zscore(key, member));
      }
      return { type, value };
    }
    default:
      throw new Error(`${key} is a ${type}, which a dump cannot hold yet`);
  }
}

export async function dumpKeys(redis: RedisClient, keys: string[]): Promise<Dump> {
  const dump: Dump = {};
  for (const key of keys.toSorted()) {
    const ttl = await redis.pttl(key);
    dump[key] = { ...(await readContent(redis, key)), ...(ttl > 0 && { ttl_ms: ttl }) };
  }
  return dump;
}

function writeContent(redis: RedisClient, key: string, { type, value }: Content): Promise<unknown> {
  switch (type) {
    case "string":
      return redis.set(key, stored(value));
    case "list":
      return redis.rpush(key, ...value.map(stored));
    case "hash":
      return redis.hset(
        key,
        ...Object.entries(value).flatMap(([name, text]) => [name, stored(text)]),
      );
    case "zset":
      return redis.zadd(key, ...Object.entries(value).flatMap(([name, score]) => [score, name]));
  }
}

export async function loadDump(redis: RedisClient, dump: Dump): Promise<void> {
  for (const [key, entry] of Object.entries(dump)) {
    await writeContent(redis, key, entry);
    if (entry.ttl_ms) await redis.pexpire(key, entry.ttl_ms);
  }
}
