import { ArchivingRunStore } from "@tripmate/archive";
import type { Erasure } from "@tripmate/contracts";
import { hasEnded, readLastIds } from "@tripmate/engine";
import { ArchiveUnavailableError } from "@tripmate/platform";
import { INDEX } from "./indexes.ts";
import type { TripEngine } from "./meta.ts";

const MOST_ERASED = 200;

/**
 * Deletes some of a person's runs. Those in Redis go first, so that live runs stop even while the
 * database is down. It is complete only once both stores have said that they list no more.
 */
export async function eraseRequester(
  engine: TripEngine,
  { tenant, requester }: { tenant: string; requester: string },
  mostErased = MOST_ERASED,
): Promise<Erasure & { isArchiveDown: boolean }> {
  const { store, runs } = engine;
  const index = INDEX.requester(tenant, requester);
  const listed = runs.keys.index(index);
  const done = { runs_erased: 0, runs_stopped: 0 };

  async function erase(id: string): Promise<void> {
    const run = await runs.readRecord(id);
    await engine.delete(id);
    // A damaged record may no longer say that this list holds it.
    await store.redis.zrem(listed.partFor(id), id);
    if (run) done.runs_erased += 1;
    if (run && !hasEnded(run)) done.runs_stopped += 1;
  }

  try {
    const inRedis = await readLastIds(store, listed, null, mostErased);
    // Together, or else a database that hangs would hold up each in turn.
    for (const result of await Promise.allSettled(inRedis.map(erase))) {
      if (result.status === "rejected") throw result.reason;
    }
    for (const id of await runs.readIndex(index, null, mostErased - inRedis.length)) {
      await erase(id);
      if (runs instanceof ArchivingRunStore) await runs.eraseCopy(id);
    }
    const complete = (await runs.readIndex(index, null, 1)).length === 0;
    return { ...done, complete, isArchiveDown: false };
  } catch (error) {
    if (!(error instanceof ArchiveUnavailableError)) throw error;
    return { ...done, complete: false, isArchiveDown: true };
  }
}
