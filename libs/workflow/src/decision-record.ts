import { DecisionRecord } from "@tripmate/contracts";
import type { RedisCommand } from "@tripmate/engine";
import {
  partitionOf,
  readSettings,
  setting,
  sha256,
  type Env,
  type Keyspace,
  type Store,
} from "@tripmate/platform";
import { z } from "zod";
import { approvalIdOf, parseApprovalId } from "./ids.ts";
import { iso } from "./iso.ts";
import type { ApprovalRecord, TripRun } from "./meta.ts";

export const DecisionSettings = z.object({
  TRIPMATE_DECISION_RECORD_DAYS: setting.wholeNumber(1, 36_500).default(365),
});

/** Where records go, and for how long. */
export interface DecisionArchive {
  keyspace: Keyspace;
  keptMs: number;
}

export function decisionArchiveOf(keyspace: Keyspace, env: Env): DecisionArchive {
  const days = readSettings(DecisionSettings, env).TRIPMATE_DECISION_RECORD_DAYS;
  return { keyspace, keptMs: days * 86_400_000 };
}

/** In the partition of its run. */
function keyOf(keyspace: Keyspace, approvalId: string): string {
  const runId = parseApprovalId(approvalId)?.runId ?? "";
  return `${partitionOf(keyspace, runId)}:decision:${approvalId}`;
}

/** The write that keeps a closed approval's outcome after its run has gone, without any of its text. */
export function keepDecision(
  { keyspace, keptMs }: DecisionArchive,
  run: TripRun,
  approval: ApprovalRecord,
): RedisCommand {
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
    expires_at: iso(closedAt + keptMs),
  };
  return ["SET", keyOf(keyspace, record.approval_id), JSON.stringify(record), "PX", keptMs];
}

export async function readDecision(store: Store, approvalId: string) {
  const stored = await store.redis.get(keyOf(store, approvalId));
  return stored ? DecisionRecord.parse(JSON.parse(stored)) : null;
}
