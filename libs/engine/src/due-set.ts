import { setTimeout as sleep } from "node:timers/promises";
import {
  defineScript,
  isStoreOutage,
  type Logger,
  type SplitKey,
  type Store,
} from "@tripmate/platform";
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

/** Of a set with many parts, those with nothing due lately take turns: this many for each poll. */
const QUIET_PARTS_PER_POLL = 6;
const BUSY_MS = 10_000;

/** One partition's part of a due set. */
interface Part {
  key: string;
  pollAt: number;
  busyUntil: number;
}

export interface DueSet {
  /** A sorted set of members by due time. */
  key: SplitKey;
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
  const parts = key.parts().map((part): Part => ({ key: part, pollAt: 0, busyUntil: 0 }));
  const quietPollMs = pollMs * Math.ceil(parts.length / QUIET_PARTS_PER_POLL);
  const stopping = new AbortController();
  const inHand = new Set<Promise<void>>();
  const report = (err: unknown, part: Part) => {
    const kind = kindOf(err);
    dueErrors.inc({ kind });
    // The lease runs out, and then Redis is back or a newer process takes the entry.
    if (kind !== "other") return;
    log.error({ err, dueSet: part.key }, "could not handle a due entry");
  };

  /** Gives how many entries it took. */
  async function takeDue(part: Part, now: number, room: number): Promise<number> {
    // Commits write whole milliseconds, so the half marks a score as a lease.
    const lease = now + leaseMs + 0.5;
    const members = Members.parse(await claim(store.redis, [part.key], [now, lease, room]));
    for (const member of members) {
      const work: Promise<void> = handle(member)
        .then((next) => settle(store.redis, [part.key], [member, lease, next ?? ""]))
        .then(
          () => undefined,
          (err: unknown) => report(err, part),
        )
        .finally(() => inHand.delete(work));
      inHand.add(work);
    }
    return members.length;
  }

  async function pollPart(part: Part, now: number, room: number): Promise<void> {
    const taken = await takeDue(part, now, room).catch((err: unknown) => report(err, part));
    if (taken) part.busyUntil = now + BUSY_MS;
    const pauseMs = now < part.busyUntil ? pollMs : quietPollMs;
    // More may be due than there was room for.
    part.pollAt = taken === room ? now : now + pauseMs;
  }

  async function poll(): Promise<void> {
    while (!stopping.signal.aborted) {
      const now = Date.now();
      const room = concurrency - inHand.size;
      // The part that has waited longest goes first, so that a backlog in one starves no other.
      const ready = parts.filter(({ pollAt }) => pollAt <= now).sort((a, b) => a.pollAt - b.pollAt);
      const chosen = ready.slice(0, room);
      const share = Math.floor(room / chosen.length);
      await Promise.all(chosen.map((part) => pollPart(part, now, share)));

      const waitMs = Math.min(...parts.map(({ pollAt }) => pollAt)) - Date.now();
      if (inHand.size >= concurrency) await Promise.race(inHand);
      else if (waitMs > 0) {
        await sleep(waitMs, null, { signal: stopping.signal }).catch(() => undefined);
      }
    }
    await Promise.all(inHand);
  }

  const polling = poll();
  return () => {
    stopping.abort();
    return polling;
  };
}
