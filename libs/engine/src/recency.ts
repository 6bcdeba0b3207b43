// Lists a workflow's runs by their last commit, where it has `listsByRecency`.
import type { RedisClient, SplitKey } from "@tripmate/platform";
import type { Engine } from "./engine.ts";
import { skipIfNewer, type Paging } from "./paging.ts";
import type { Run } from "./run.ts";
import { scoredFrom, type Scored } from "./split-sets.ts";

const BATCH = 100;
const CURSOR = /^(\d+)-(.+)$/;

/** A process from before this list was kept adds and deletes runs in the index alone. */
async function catchUp<State, Meta>({ store, runs }: Engine<State, Meta>, name: string) {
  // No such process ran on a cluster, and a single Redis has one part.
  const [redis] = store.servers("master");
  if (store.isCluster || !redis) return;
  const index = runs.keys.index(name).partFor(name);
  const recent = runs.keys.recent(name).partFor(name);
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

/** The last run of the page before, with its time. */
async function parseCursor(redis: RedisClient, key: SplitKey, cursor: string) {
  // An earlier version's cursor is an id alone.
  const [, time, id = cursor] = CURSOR.exec(cursor) ?? [];
  return { id, time: time ?? (await redis.zscore(key.partFor(id), id)) ?? "-inf" };
}

/** Up to `count` runs of one part that come after `last`, which runs of the same time may. */
async function readPart(
  redis: RedisClient,
  part: string,
  last: { id: string; time: string } | null,
  count: number,
): Promise<Scored[]> {
  const ties = last ? await redis.zrangebyscore(part, last.time, last.time) : [];
  const given = ties.filter((id) => last && id >= last.id).length;
  const range = [part, last?.time ?? "+inf", "-inf", "WITHSCORES", "LIMIT", given, count] as const;
  return scoredFrom(await redis.zrevrangebyscore(...range));
}

const latestFirst = (a: Scored, b: Scored) => b.score - a.score || (a.id < b.id ? 1 : -1);

/** A page of the runs in an index, the one with the latest commit first. */
export async function readRecentPage<State, Meta>(
  engine: Engine<State, Meta>,
  name: string,
  { limit, cursor }: Paging,
): Promise<{ found: Run<Meta>[]; next: string | null }> {
  const { store, runs } = engine;
  const key = runs.keys.recent(name);
  await catchUp(engine, name);
  const last = cursor ? await parseCursor(store.redis, key, cursor) : null;
  const parts = key.parts().map((part) => readPart(store.redis, part, last, limit + 1));
  const listed = (await Promise.all(parts)).flat().sort(latestFirst);

  const page = listed.slice(0, limit);
  const records = await Promise.all(page.map(({ id }) => runs.readRecord(id).catch(skipIfNewer)));
  const end = listed.length > limit ? page.at(-1) : undefined;
  return {
    found: records.filter((run) => run !== null),
    next: end ? `${end.score}-${end.id}` : null,
  };
}
