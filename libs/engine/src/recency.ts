// Lists a workflow's runs by their last commit, where it has `listsByRecency`.
import type { Redis } from "ioredis";
import type { Engine } from "./engine.ts";
import { skipIfNewer, type Paging } from "./paging.ts";
import type { Run } from "./run.ts";

const BATCH = 100;
const CURSOR = /^(\d+)-(.+)$/;

/** A process from before this list was kept adds and deletes runs in the index alone. */
async function catchUp<State, Meta>({ store, runs }: Engine<State, Meta>, name: string) {
  const { redis } = store;
  const index = runs.keys.index(name);
  const recent = runs.keys.recent(name);
  const [indexed, listed] = await Promise.all([redis.zcard(index), redis.zcard(recent)]);
  if (indexed === listed) return;

  const missing = await redis.zdiff(2, index, recent);
  for (let from = 0; from < missing.length; from += BATCH) {
    const additions = missing.slice(from, from + BATCH).map(async (id) => {
      const run = await runs.readRecord(id).catch(skipIfNewer);
      // A commit that came between has written a later time.
      await redis.zadd(recent, "NX", run?.updatedAt ?? 0, id);
    });
    await Promise.all(additions);
  }
  await redis.zinterstore(recent, 2, recent, index, "WEIGHTS", 1, 0);
}

/** Where a page starts: the latest time on it, and how many runs of that time were given already. */
async function startOf(redis: Redis, key: string, cursor: string | undefined) {
  if (!cursor) return { latest: "+inf", given: 0 };
  // An earlier version's cursor is an id alone.
  const [, time, lastId = cursor] = CURSOR.exec(cursor) ?? [];
  const latest = time ?? (await redis.zscore(key, lastId)) ?? "-inf";
  const ties = await redis.zrangebyscore(key, latest, latest);
  return { latest, given: ties.filter((id) => id >= lastId).length };
}

/** A page of the runs in an index, the one with the latest commit first. */
export async function readRecentPage<State, Meta>(
  engine: Engine<State, Meta>,
  name: string,
  { limit, cursor }: Paging,
): Promise<{ found: Run<Meta>[]; next: string | null }> {
  const { store, runs } = engine;
  const key = runs.keys.recent(name);
  await catchUp(engine, name);
  const { latest, given } = await startOf(store.redis, key, cursor);
  const range = [key, latest, "-inf", "WITHSCORES", "LIMIT", given, limit + 1] as const;
  const idsAndTimes = await store.redis.zrevrangebyscore(...range);

  const page = idsAndTimes.slice(0, 2 * limit);
  const ids = page.filter((_, at) => at % 2 === 0);
  const records = await Promise.all(ids.map((id) => runs.readRecord(id).catch(skipIfNewer)));
  const hasMore = idsAndTimes.length > page.length;
  return {
    found: records.filter((run) => run !== null),
    next: hasMore ? page.slice(-2).reverse().join("-") : null,
  };
}
