import { setTimeout as sleep } from "node:timers/promises";
import { defineScript, isStoreOutage, type Logger, type Store } from "@tripmate/platform";
import { z } from "zod";
import { dueErrors } from "./metrics.ts";
import { NewerFormatError } from "./run-store.ts";

const claim = defineScript(`
  local due = redis.call("ZRANGE", KEYS[1], "-inf", ARGV[1], "BYSCORE", "LIMIT", 0, ARGV[3])
  for _, member in ipairs(due) do redis.call("ZADD", KEYS[1], ARGV[2], member) end
  return due
`);

// A commit may have set a new time while the entry was being handled. That time then stands.
const settle = defineScript(`
  if tonumber(redis.call("ZSCORE", KEYS[1], ARGV[1])) ~= tonumber(ARGV[2]) then return 0 end
  if ARGV[3] == "" then return redis.call("ZREM", KEYS[1], ARGV[1]) end
  return redis.call("ZADD", KEYS[1], ARGV[3], ARGV[1])
`);

const Members = z.array(z.string());

function kindOf(error: unknown) {
  if (isStoreOutage(error)) return "store_outage";
  return error instanceof NewerFormatError ? "newer_format" : "other";
}

export interface DueSet {
  /** A sorted set of members by due time. */
  key: string;
  /** Runs at least once per due entry. Gives the time when it is due again, or null for never. */
  handle: (member: string) => Promise<number | null>;
  /** An entry whose handler throws or dies is due again after this long. */
  leaseMs?: number;
  pollMs?: number;
  /** How many entries are handled at once. A slow one holds up no other. */
  concurrency?: number;
}

/** Handles a due set's entries as they fall due, in any number of processes. Gives a way to stop. */
export function serveDueSet(store: Store, log: Logger, dueSet: DueSet): () => Promise<void> {
  const { key, handle, leaseMs = 10_000, pollMs = 500, concurrency = 50 } = dueSet;
  const stopping = new AbortController();
  const inHand = new Set<Promise<void>>();
  const report = (err: unknown) => {
    const kind = kindOf(err);
    dueErrors.inc({ kind });
    // The lease runs out, and then Redis is back or a newer process takes the entry.
    if (kind !== "other") return;
    log.error({ err, dueSet: key }, "could not handle a due entry");
  };

  /** True when more may be due than there was room for. */
  async function takeDue(): Promise<boolean> {
    const now = Date.now();
    // Commits write whole milliseconds, so the half marks a score as a lease.
    const lease = now + leaseMs + 0.5;
    const room = concurrency - inHand.size;
    const members = Members.parse(await claim(store.redis, [key], [now, lease, room]));
    for (const member of members) {
      const work: Promise<void> = handle(member)
        .then((next) => settle(store.redis, [key], [member, lease, next ?? ""]))
        .then(() => undefined, report)
        .finally(() => inHand.delete(work));
      inHand.add(work);
    }
    return members.length === room;
  }

  async function poll(): Promise<void> {
    while (!stopping.signal.aborted) {
      const full = await takeDue().catch(report);
      if (!full) await sleep(pollMs, null, { signal: stopping.signal }).catch(() => undefined);
      else if (inHand.size >= concurrency) await Promise.race(inHand);
    }
    await Promise.all(inHand);
  }

  const polling = poll();
  return () => {
    stopping.abort();
    return polling;
  };
}
