import { DecisionRecord } from "@tripmate/contracts";
import type { RedisCommand } from "@tripmate/engine";
import {
  hashJson,
  partitionOf,
  readSettings,
  setting,
  type Env,
  type Keyspace,
} from "@tripmate/platform";
import { z } from "zod";
import { approvalIdOf, parseApprovalId } from "./ids.ts";
import { iso } from "./iso.ts";
import type { LinkSigner } from "./links.ts";
import type { ApprovalRecord, SignedDecision, TripEngine, TripRun } from "./meta.ts";

export const DecisionSettings = z.object({
  TRIPMATE_DECISION_RECORD_DAYS: setting.wholeNumber(1, 36_500).default(365),
});

/** Where records go, and for how long. */
export interface DecisionKeeping {
  keyspace: Keyspace;
  keptMs: number;
}

export function decisionKeepingOf(keyspace: Keyspace, env: Env): DecisionKeeping {
  const days = readSettings(DecisionSettings, env).TRIPMATE_DECISION_RECORD_DAYS;
  return { keyspace, keptMs: days * 86_400_000 };
}

/** In the partition of its run. */
function keyOf(keyspace: Keyspace, approvalId: string): string {
  const runId = parseApprovalId(approvalId)?.runId ?? "";
  return `${partitionOf(keyspace, runId)}:decision:${approvalId}`;
}

const SECRET_ID_LENGTH = 8;

/** Keyed, since a list of staff would reverse a plain hash, and different in each tenant. */
export const keyedHash = (signer: LinkSigner, tenant: string, text: string) =>
  signer.digest(`decision:${tenant}:${text}`);

export const secretIdOf = (signer: LinkSigner) =>
  signer.digest("decision:").slice(0, SECRET_ID_LENGTH);

export function withHashes(
  signer: LinkSigner,
  tenant: string,
  verdict: SignedDecision,
): SignedDecision {
  const hash = (text: string) => keyedHash(signer, tenant, text);
  const hashes = {
    actor: hash(verdict.actor),
    feedback: verdict.feedback ? hash(verdict.feedback) : null,
    ...(verdict.edits && { edits: hash(hashJson(verdict.edits)) }),
    secretId: secretIdOf(signer),
  };
  return { ...verdict, hashes };
}

/** The write that keeps a closed approval's outcome after its run has gone, without any of its text. */
export function keepDecision(
  { keyspace, keptMs }: DecisionKeeping,
  run: TripRun,
  approval: ApprovalRecord,
): RedisCommand {
  const { verdict, closedAt = approval.createdAt } = approval;
  const record: DecisionRecord = {
    approval_id: approvalIdOf(run.id, approval.revision),
    run_id: run.id,
    tenant: run.tenant,
    status: approval.status,
    policy_version: run.meta.policyVersion ?? null,
    at: iso(closedAt),
    via: verdict?.via ?? null,
    key_id: verdict?.keyId ?? null,
    actor_hash: verdict?.hashes?.actor ?? null,
    feedback_hash: verdict?.hashes?.feedback ?? null,
    edits_hash: verdict?.hashes?.edits,
    secret_id: verdict?.hashes?.secretId ?? null,
    draft_hash: approval.draftHash,
    expires_at: iso(closedAt + keptMs),
  };
  return ["SET", keyOf(keyspace, record.approval_id), JSON.stringify(record), "PX", keptMs];
}

/** The key of each record that a run may have, by its approval's id. */
export function decisionKeysOf(keyspace: Keyspace, { id, meta }: TripRun): Record<string, string> {
  const approvalIds = meta.approvals.map(({ revision }) => approvalIdOf(id, revision));
  return Object.fromEntries(approvalIds.map((each) => [each, keyOf(keyspace, each)]));
}

export async function readDecision({ store, runs }: TripEngine, approvalId: string) {
  const stored = await runs.readKept({ id: approvalId, key: keyOf(store, approvalId) });
  return stored ? DecisionRecord.parse(JSON.parse(stored)) : null;
}
