import type { Approval, ApprovalDetail, InboxEntry } from "@tripmate/contracts";
import { hashJson } from "@tripmate/platform";
import { rewordedSummary } from "@tripmate/travel/render/old-words";
import { spendOf } from "@tripmate/travel/spend";
import { actionsOf, approversOf, deadlineOf, needsReason } from "../approval-terms.ts";
import { deliveredPlanOf } from "../finding/figures.ts";
import { APPROVAL_QUESTION } from "../graph.ts";
import { approvalIdOf } from "../ids.ts";
import { iso } from "../iso.ts";
import {
  editingOf,
  type ApprovalRecord,
  type TripMeta,
  type TripRun,
  type TripSnapshot,
} from "../meta.ts";
import { permissionOf } from "../permission.ts";
import { attributionOf } from "../signature.ts";
import { auditOf, draftNumberOf } from "./audit.ts";
import { linksOf, type Viewer } from "./links.ts";
import { nextOf, resultOf } from "./sequel.ts";

export function decisionOf({ verdict, closedAt }: ApprovalRecord): Approval["decision"] {
  if (!verdict || closedAt === undefined) return null;
  const { action, feedback } = verdict;
  return { action, at: iso(closedAt), feedback, ...editingOf(verdict), ...attributionOf(verdict) };
}

/** Never changes once the approval is closed, whatever its run goes on to do. */
export function viewApproval(run: TripRun, approval: ApprovalRecord, viewer: Viewer): Approval {
  const { options, approvals, externalId, requester = null } = run.meta;
  return {
    id: approvalIdOf(run.id, approval.revision),
    run_id: run.id,
    external_id: externalId,
    requester,
    revision: approval.revision,
    draft_number: draftNumberOf(approvals, approval.revision),
    stage: approval.stage?.name ?? null,
    stages: approval.stage?.needed ?? [],
    status: approval.status,
    total: approval.total ?? null,
    question: APPROVAL_QUESTION,
    summary: rewordedSummary(approval.summary, approval.failedChecks),
    notice: approval.notice,
    failed_checks: approval.failedChecks,
    needs_reason: needsReason(approval),
    draft_hash: approval.draftHash,
    allowed_actions: actionsOf(run.meta, approval),
    approvers: approversOf(options, approval),
    ...linksOf(run, approval, viewer),
    created_at: iso(approval.createdAt),
    expires_at: iso(deadlineOf(options, approval)),
    decision: decisionOf(approval),
    audit: auditOf(approvals, approval.revision),
  };
}

export function viewApprovalWithPermission(
  snapshot: TripSnapshot,
  approval: ApprovalRecord,
  viewer: Viewer,
): Approval {
  const { credentials } = viewer;
  const view = viewApproval(snapshot.run, approval, viewer);
  const permission = credentials && permissionOf({ snapshot, approval, credentials });
  return permission ? { ...view, permission } : view;
}

export function viewInboxEntry(
  snapshot: TripSnapshot,
  approval: ApprovalRecord,
  viewer: Viewer,
): InboxEntry {
  const view = viewApproval(snapshot.run, approval, viewer);
  const plan = deliveredPlanOf(snapshot);
  if (!plan) return view;
  const delivered = { title: plan.title, days: plan.days.length, total: spendOf(plan) ?? null };
  return { ...view, delivered };
}

export function isReplaced({ approvals }: TripMeta, { revision }: { revision: number }): boolean {
  return draftNumberOf(approvals, revision) < draftNumberOf(approvals, approvals.length);
}

export function viewApprovalDetail(
  snapshot: TripSnapshot,
  approval: ApprovalRecord,
  viewer: Viewer,
): ApprovalDetail {
  const { run, state } = snapshot;
  const { request, agents, selected_agents, supervisor_reasoning, plan } = state();
  const replaced = isReplaced(run.meta, approval);
  const current =
    approval.status === "pending" || (!replaced && hashJson(plan) === approval.draftHash);
  const view = viewApprovalWithPermission(snapshot, approval, viewer);
  return {
    ...view,
    query: request.query,
    agents,
    selected_agents,
    supervisor_reasoning,
    draft: current ? plan : null,
    result: resultOf(snapshot, approval, viewer),
    next: nextOf(run, approval, viewer),
    replaced,
    run_status: run.status,
    link_holder: view.approvers[viewer.approver ?? -1] ?? null,
  };
}
