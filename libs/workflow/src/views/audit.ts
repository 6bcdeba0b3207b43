import type { AuditEntry } from "@tripmate/contracts";
import { iso } from "../iso.ts";
import { editingOf, type ApprovalRecord, type Signature } from "../meta.ts";
import { attributionOf } from "../signature.ts";

/** Only feedback leads to another draft. An approval that is followed by one passed its draft on. */
export function draftNumberOf(approvals: readonly ApprovalRecord[], revision: number): number {
  return 1 + approvals.slice(0, revision - 1).filter(({ status }) => status !== "approved").length;
}

const signedBy = (signature: Signature) => ({
  ...attributionOf(signature),
  key_id: signature.keyId,
});

function entriesOf(approval: ApprovalRecord, draft_number: number): AuditEntry[] {
  const { revision, draftHash, status, stage, verdict, closedAt, reassignments = [] } = approval;
  const about = {
    revision,
    draft_number,
    draft_hash: draftHash,
    ...(stage && { stage: stage.name }),
  };
  const entry = (type: AuditEntry["type"], at?: number, more: Partial<AuditEntry> = {}) =>
    at === undefined ? [] : [{ type, at: iso(at), ...about, ...more }];
  const waited = [
    ...(verdict?.via === "policy" ? [] : entry("requested", approval.createdAt)),
    ...entry("reminded", approval.remindedAt),
    ...entry("escalated", approval.escalatedAt),
    ...reassignments.flatMap(({ at, approvers, ...signature }) =>
      entry("reassigned", at, { approvers, ...signedBy(signature) }),
    ),
  ].sort((a, b) => a.at.localeCompare(b.at));
  if (verdict) {
    const said = { action: verdict.action, feedback: verdict.feedback, ...editingOf(verdict) };
    return [...waited, ...entry("decided", closedAt, { ...said, ...signedBy(verdict) })];
  }
  if (status === "expired") return [...waited, ...entry(status, closedAt)];
  const { cancelledBy } = approval;
  return [...waited, ...entry("cancelled", closedAt, cancelledBy && signedBy(cancelledBy))];
}

/** The trail of one approval and of those before it. */
export function auditOf(approvals: readonly ApprovalRecord[], revision: number): AuditEntry[] {
  return approvals
    .slice(0, revision)
    .flatMap((approval) => entriesOf(approval, draftNumberOf(approvals, approval.revision)));
}
