// A thread's attachments and artifacts share one hash, which is deleted with the thread.
import { defineScript, partitionOf, sha256, type Keyspace } from "@tripmate/platform";
import type { ThreadEngine } from "./records.ts";

const MOST_FILES = 60;
const ARTIFACT_ID = /^art_([0-9a-f]{32})_[0-9a-f]{16}$/;

export const filesKeyOf = (keyspace: Keyspace, threadId: string) =>
  `${partitionOf(keyspace, threadId)}:thread:${threadId}:files`;

/** A thread that was deleted meanwhile must not leave a file behind. */
const storeIfOwned = defineScript(`
  if redis.call("EXISTS", KEYS[1]) == 0 then return 0 end
  local isNew = redis.call("HEXISTS", KEYS[2], ARGV[1]) == 0
  if isNew and redis.call("HLEN", KEYS[2]) >= tonumber(ARGV[3]) then return 0 end
  redis.call("HSET", KEYS[2], ARGV[1], ARGV[2])
  return 1
`);

/** Gives the artifact's id, which is the same for the same `origin`, or null if there is no room. */
export async function storeArtifact(
  { store, runs }: ThreadEngine,
  threadId: string,
  { origin, bytes }: { origin: string; bytes: Buffer },
): Promise<string | null> {
  const id = `${threadId.replace("thr_", "art_")}_${sha256(origin).slice(0, 16)}`;
  const keys = [runs.keys.run(threadId), filesKeyOf(store, threadId)];
  return (await storeIfOwned(store.redis, keys, [id, bytes, MOST_FILES])) === 1 ? id : null;
}

/** The thread that an artifact belongs to. */
export function threadOfArtifact(id: string): string | null {
  const [, thread] = ARTIFACT_ID.exec(id) ?? [];
  return thread ? `thr_${thread}` : null;
}

export function readArtifact({ store }: ThreadEngine, threadId: string, id: string) {
  return store.redis.hgetBuffer(filesKeyOf(store, threadId), id);
}
