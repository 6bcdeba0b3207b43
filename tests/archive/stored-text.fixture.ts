import { stateJsonOf } from "@tripmate/engine";
import type { RedisClient, Store } from "@tripmate/platform";
import type { TestPostgres } from "@tripmate/testing/postgres";
import { findKeys } from "@tripmate/testing/redis";

async function valuesAt(redis: RedisClient, key: string): Promise<string[]> {
  const type = await redis.type(key);
  switch (type) {
    case "none":
      return [];
    case "string":
      return [(await redis.get(key)) ?? ""];
    case "hash":
      return Object.entries(await redis.hgetall(key)).flat();
    case "list":
      return redis.lrange(key, 0, -1);
    case "set":
      return redis.smembers(key);
    case "zset":
      return redis.zrange(key, "0", "-1");
    case "stream":
      return (await redis.xrange(key, "-", "+")).flat(2);
    default:
      throw new Error(`${key} is a ${type}`);
  }
}

/** Every key and value, with states unpacked. */
export async function textInRedis(store: Store, leftOut?: RegExp): Promise<string> {
  const keys = (await findKeys(store, "*")).filter((key) => !leftOut?.test(key));
  const values = await Promise.all(keys.map((key) => valuesAt(store.redis, key)));
  return [...keys, ...values.flat().map(stateJsonOf)].join("\n");
}

/** Every row of every table, with its bytes decoded and states unpacked. */
export async function textInPostgres(postgres: TestPostgres): Promise<string> {
  const tables = await postgres.sql(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'tripmate'",
  );
  const selects = tables.split("\n").map((table) => `SELECT * FROM tripmate.${table}`);
  const rows = await Promise.all(selects.map((select) => postgres.sql(select)));
  return rows
    .join("\n")
    .replace(/\\x([0-9a-f]*)/g, (_, hex: string) =>
      stateJsonOf(Buffer.from(hex, "hex").toString()),
    );
}
