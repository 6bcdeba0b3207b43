import type { Store } from "@tripmate/platform";
import { z } from "zod";
import type { RedisCommand, Usage } from "./run.ts";

const KEPT_SECONDS = 400 * 86_400;
const keyOf = (prefix: string, tenant: string, date: string) => `${prefix}:usage:${tenant}:${date}`;

const count = z.coerce.number().default(0);
const Totals = z.object({ calls: count, inputTokens: count, outputTokens: count, costUsd: count });

/** Adds to the tenant's totals for the UTC day, which all workflows share. */
export function usageWrites(prefix: string, tenant: string, usage: Usage, now: number) {
  const key = keyOf(prefix, tenant, new Date(now).toISOString().slice(0, 10));
  const writes = Totals.keyof().options.map((field): RedisCommand => [
    "HINCRBYFLOAT",
    key,
    field,
    usage[field].toFixed(9),
  ]);
  return writes.concat([["EXPIRE", key, KEPT_SECONDS]]);
}

export function readTenantUsage({ redis, prefix }: Store, tenant: string, dates: string[]) {
  return Promise.all(
    dates.map(async (date) => ({
      date,
      ...Totals.parse(await redis.hgetall(keyOf(prefix, tenant, date))),
    })),
  );
}
