import { DecisionRecord } from "@tripmate/contracts";
import type { RedisCommand } from "@tripmate/engine";
import { sha256, type Store } from "@tripmate/platform";
import { approvalIdOf } from "./ids.ts";
import { iso } from "./iso.ts";
import type { ApprovalRecord, TripRun } from "./meta.ts";

const KEPT_MS = 365 * 86_400_000;
const keyOf = (prefix: string, approvalId: string) => `${prefix}:decision:${approvalId}`;

/** The write that keeps a closed approval's outcome for a year, without any of its text. */
export function keepDecision(prefix: string, run: TripRun, approval: ApprovalRecord): RedisCommand {
  const { verdict, closedAt = approval.createdAt } = approval;
  const record: DecisionRecord = {
    approval_id: approvalIdOf(run.id, approval.revision),
    run_id: run.id,
    tenant: run.tenant,
    status: approval.status,
    at: iso(closedAt),
    via: verdict?.via ?? null,
    key_id: verdict?.keyId ?? null,
    actor_hash: verdict ? sha256(verdict.actor) : null,
    feedback_hash: verdict?.feedback ? sha256(verdict.feedback) : null,
    draft_hash: approval.draftHash,
    expires_at: iso(closedAt + KEPT_MS),
  };
  return ["SET", keyOf(prefix, record.approval_id), JSON.stringify(record), "PX", KEPT_MS];
}

export async function readDecision(store: Store, approvalId: string) {
  const stored = await store.redis.get(keyOf(store.prefix, approvalId));
  return stored ? DecisionRecord.parse(JSON.parse(stored)) : null;
}
