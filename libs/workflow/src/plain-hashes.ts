// Format 1 kept a decision's actor and feedback as plain SHA-256, which a list of names reverses.
import { DecisionRecord } from "@tripmate/contracts";
import type { Store } from "@tripmate/platform";
import { keyedHash, secretIdOf } from "./decision-record.ts";
import type { LinkSigner } from "./links.ts";

const SCAN_BATCH = 1000;

function plainRecordIn(stored: string | null): DecisionRecord | null {
  try {
    const record = DecisionRecord.parse(JSON.parse(stored ?? ""));
    return record.actor_hash !== null && record.secret_id === null ? record : null;
  } catch {
    // It has just expired, or is damaged.
    return null;
  }
}

export const hasPlainHashes = (stored: string) => plainRecordIn(stored) !== null;

/** The text is gone, so it is the plain hash that is keyed. A name can still be checked against it. */
function withKeyedHashes(signer: LinkSigner, record: DecisionRecord): DecisionRecord {
  const keyed = (hash: string | null) => hash && keyedHash(signer, record.tenant, hash);
  return {
    ...record,
    actor_hash: keyed(record.actor_hash),
    feedback_hash: keyed(record.feedback_hash),
    secret_id: secretIdOf(signer),
    rehashed: true,
  };
}

/** Rewrites every such record, and gives their number. Replicas may do it at the same time. */
export async function keyPlainHashes(store: Store, signer: LinkSigner, signal: AbortSignal) {
  // Format 1 never ran on a cluster.
  if (store.isCluster) return 0;
  const pattern = `${store.prefix}:decision:*`;
  let rewritten = 0;

  async function rewrite(key: string): Promise<void> {
    const record = plainRecordIn(await store.redis.get(key));
    if (!record) return;
    await store.redis.set(key, JSON.stringify(withKeyedHashes(signer, record)), "KEEPTTL", "XX");
    rewritten += 1;
  }

  let cursor = "0";
  do {
    const [next, keys] = await store.redis.scan(cursor, "MATCH", pattern, "COUNT", SCAN_BATCH);
    await Promise.all(keys.map(rewrite));
    cursor = next;
  } while (cursor !== "0" && !signal.aborted);
  return rewritten;
}
