import { setTimeout as sleep } from "node:timers/promises";
import { hasEnded, serveDueSet, UPKEEP_SET, type DueSet, type Engine } from "@tripmate/engine";
import { scoredFrom } from "@tripmate/engine/split-sets";
import { isStoreOutage, type Logger } from "@tripmate/platform";
import { ARCHIVE_SET } from "./archive.ts";
import type { ArchivingRunStore } from "./archiving-run-store.ts";
import { runsArchived } from "./metrics.ts";
import { moveTimeOf } from "./transfers.ts";

/** For each kind of thing. With two kinds, that leaves readers four of the database's connections. */
const MOVES_AT_ONCE = 3;
const OUTAGE_PAUSE_MS = 1000;
const RETENTION_EVERY_MS = 10_000;
const SEARCH_EVERY_MS = 600_000;
const SEARCH_BATCH = 500;

type Mover<State, Meta> = Pick<Engine<State, Meta>, "store" | "policy" | "log"> & {
  runs: ArchivingRunStore<State, Meta>;
};

/** A due set of things to move, and how to move one. */
export type Moves = Pick<DueSet, "key" | "handle">;

/** Does what the archive owes a run now. Gives the time when more is owed, or null for never. */
export async function moveIfDue<State, Meta>(runs: ArchivingRunStore<State, Meta>, id: string) {
  const { transfers, archive } = runs;
  const { place } = await transfers.locate(id);
  if (place === "deleted") await transfers.finishDeletion(id);
  const snapshot = place === "redis" ? await runs.read(id) : null;
  // A damaged record does not say which lists hold it, so it stays until it is deleted.
  if (!snapshot || snapshot.storedStatus) return null;
  const moveAt = moveTimeOf(snapshot.run, archive.afterMs);
  if (moveAt === null || moveAt > Date.now()) return moveAt;

  switch (await transfers.moveOut(snapshot, archive.summaryOf(snapshot))) {
    case "moved":
      runsArchived.inc();
      return null;
    // Redis lost the deletion, as in a failover, and the database did not.
    case "deleted":
      return (await runs.remove(snapshot)) ? null : Date.now();
    case "changed": {
      const latest = await runs.readRecord(id);
      if (latest && !hasEnded(latest)) await transfers.relist(snapshot.token, latest);
      return Date.now();
    }
  }
}

/**
 * Finds the runs that were ended by a process with no archive, or with a longer wait. The upkeep
 * set has them all, by expiry, from which their end is guessed. `moveIfDue` puts a guess right.
 */
export async function findEndedRuns<State, Meta>(
  { store, policy, runs }: Mover<State, Meta>,
  signal: AbortSignal,
): Promise<void> {
  const { keys, archive } = runs;
  for (const part of keys.due(UPKEEP_SET).parts()) {
    let cursor = "0";
    do {
      const [next, reply] = await store.redis.zscan(part, cursor, "COUNT", SEARCH_BATCH);
      const now = Date.now();
      const additions = scoredFrom(reply).map(({ id, score }) => {
        const endedAt = Math.min(Math.floor(score) - policy.retentionMs, now);
        const moveAt = Math.max(endedAt + archive.afterMs, now);
        return store.redis.zadd(keys.due(ARCHIVE_SET).partFor(id), "LT", moveAt, id);
      });
      await Promise.all(additions);
      cursor = next;
    } while (cursor !== "0" && !signal.aborted);
  }
}

/** After a failure, the work is tried again no later than retention is. */
async function repeat(
  work: () => Promise<void>,
  everyMs: number,
  log: Logger,
  signal: AbortSignal,
) {
  while (!signal.aborted) {
    let pauseMs = everyMs;
    await work().catch((err: unknown) => {
      if (!isStoreOutage(err)) log.error({ err }, "could not look after the archive");
      pauseMs = RETENTION_EVERY_MS;
    });
    await sleep(pauseMs, null, { signal }).catch(() => undefined);
  }
}

/** Moves ended runs and deletes expired ones, in any number of processes. Gives a way to stop. */
export function startMover<State, Meta>(
  mover: Mover<State, Meta>,
  others: Moves[] = [],
): () => Promise<void> {
  const { store, log, runs } = mover;
  const stopping = new AbortController();
  const { signal } = stopping;

  /** Or else a long backlog would be tried as fast as it can fail. */
  async function pauseAndThrow(error: unknown): Promise<never> {
    await sleep(OUTAGE_PAUSE_MS, null, { signal }).catch(() => undefined);
    throw error;
  }

  const serve = ({ key, handle }: Moves) =>
    serveDueSet(store, log, {
      key,
      handle: (id) => handle(id).catch(pauseAndThrow),
      concurrency: MOVES_AT_ONCE,
    });

  async function deleteExpired(): Promise<void> {
    let hasMore = true;
    while (hasMore && !signal.aborted) hasMore = await runs.archive.tables.deleteExpired();
  }

  const ofRuns: Moves = { key: runs.keys.due(ARCHIVE_SET), handle: (id) => moveIfDue(runs, id) };
  const stops = [ofRuns, ...others].map(serve);
  const chores = [
    repeat(() => findEndedRuns(mover, signal), SEARCH_EVERY_MS, log, signal),
    repeat(deleteExpired, RETENTION_EVERY_MS, log, signal),
  ];
  return async () => {
    stopping.abort();
    await Promise.all([...stops.map((stop) => stop()), ...chores]);
  };
}
