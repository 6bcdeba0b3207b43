// Holds a tenant to its limit of queued and running runs, however many ask at the same moment.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { defineScript, type Store } from "@tripmate/platform";
import { z } from "zod";
import type { Guard } from "./commit.ts";
import type { Keys } from "./keys.ts";
import { countMembers } from "./split-sets.ts";

/** The name of the guard that refuses a run for which its tenant has no room. */
export const IN_FLIGHT_GUARD = "in_flight";

/** A process that dies in the line holds its place for this long. */
const LEASE_MS = 5000;
const POLL_MS = 20;

/** ARGV: a ticket, the lease. Joins the line unless it is in it, and gives how many are ahead. */
const standInLine = defineScript(`
  local time = redis.call("TIME")
  local micros = time[1] * 1e6 + time[2]
  redis.call("ZREMRANGEBYSCORE", KEYS[1], "-inf", micros - ARGV[2] * 1000)
  redis.call("ZADD", KEYS[1], "NX", micros, ARGV[1])
  redis.call("PEXPIRE", KEYS[1], ARGV[2])
  return redis.call("ZRANK", KEYS[1], ARGV[1])
`);

/**
 * Calls `write` to commit the run as active, with a guard that refuses if there is no room.
 *
 * A guard sees only its own partition. Where there are more, callers stand in one line until they
 * have committed. Whoever came earlier is thus still ahead, or is counted in the backlog.
 */
export async function withinInFlightLimit<Result>(
  { store, runs }: { store: Store; runs: { keys: Keys } },
  { id, tenant, limit }: { id: string; tenant: string; limit: number },
  write: (guard: Guard) => Promise<Result>,
): Promise<Result> {
  const backlog = runs.keys.backlog(tenant);
  const guard: Guard = { name: IN_FLIGHT_GUARD, read: ["ZCARD", backlog.partFor(id)], limit };
  if (!store.isCluster) return write(guard);

  const line = runs.keys.line(tenant);
  const ticket = randomUUID();
  try {
    for (;;) {
      const ahead = z.number().parse(await standInLine(store.redis, [line], [ticket, LEASE_MS]));
      const inFlight = await countMembers(store, backlog);
      // The commit still decides, since an earlier guard may refuse for a better reason.
      if (inFlight >= limit) return await write({ ...guard, limit: 0 });
      if (inFlight + ahead < limit) return await write(guard);
      await sleep(POLL_MS);
    }
  } finally {
    store.redis.zrem(line, ticket).catch(() => undefined);
  }
}
