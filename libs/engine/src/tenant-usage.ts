import { splitKey, type Keyspace, type Store } from "@tripmate/platform";
import { z } from "zod";
import type { RedisCommand, Run, Usage } from "./run.ts";

const KEPT_SECONDS = 400 * 86_400;
const keyOf = (keyspace: Keyspace, tenant: string, date: string) =>
  splitKey(keyspace, `usage:${tenant}:${date}`);

const count = z.coerce.number().default(0);
const Totals = z.object({ calls: count, inputTokens: count, outputTokens: count, costUsd: count });

/** Adds to the tenant's totals for the UTC day, which all workflows share. */
export function usageWrites(keyspace: Keyspace, { id, tenant, updatedAt }: Run, usage: Usage) {
  const key = keyOf(keyspace, tenant, new Date(updatedAt).toISOString().slice(0, 10)).partFor(id);
  const writes = Totals.keyof().options.map((field): RedisCommand => [
    "HINCRBYFLOAT",
    key,
    field,
    usage[field].toFixed(9),
  ]);
  return writes.concat([["EXPIRE", key, KEPT_SECONDS]]);
}

async function readDay(store: Store, tenant: string, date: string) {
  const parts = keyOf(store, tenant, date).parts();
  const stored = await Promise.all(parts.map((part) => store.redis.hgetall(part)));
  const totals = Totals.parse({});
  for (const part of stored.map((each) => Totals.parse(each))) {
    for (const field of Totals.keyof().options) totals[field] += part[field];
  }
  return { date, ...totals };
}

export function readTenantUsage(store: Store, tenant: string, dates: string[]) {
  return Promise.all(dates.map((date) => readDay(store, tenant, date)));
}
