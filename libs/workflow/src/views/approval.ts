import type { Approval, ApprovalDetail, AuditEntry } from "@tripmate/contracts";
import { hashJson } from "@tripmate/platform";
import { actionsOf, approversOf, deadlineOf } from "../approval-terms.ts";
import { APPROVAL_QUESTION } from "../graph.ts";
import { approvalIdOf } from "../ids.ts";
import { iso } from "../iso.ts";
import type { LinkSigner } from "../links.ts";
import type { ApprovalRecord, TripRun, TripSnapshot } from "../meta.ts";

/** Who is looking, which decides the links that they get. */
export interface Viewer {
  signer: LinkSigner;
  /** `shared` is the link of a run that names no approvers; `all` adds the personal ones. */
  links: "none" | "shared" | "all";
  /** For a personal link, its holder's position among the approvers. */
  approver?: number | null;
}

/** A link outlives its deadline by a day, so that a latecomer can read what happened. */
const LINK_GRACE_SECONDS = 86_400;

function linksOf(run: TripRun, approval: ApprovalRecord, { signer, links }: Viewer) {
  const { options } = run.meta;
  const approvalId = approvalIdOf(run.id, approval.revision);
  const expires = Math.ceil(deadlineOf(options, approval) / 1000) + LINK_GRACE_SECONDS;
  const sign = (approver: number | null) => signer.sign({ approvalId, approver, expires });
  const named = links === "all" ? approversOf(options, approval) : [];
  const hasSharedLink = links !== "none" && !options.approvers;
  return {
    ...(hasSharedLink ? sign(null) : { resume_url: null, review_url: null }),
    personal_links: named.map((approver, position) => ({ approver, ...sign(position) })),
  };
}

function auditOf(approval: ApprovalRecord): AuditEntry[] {
  const { revision, draftHash, status, verdict, closedAt } = approval;
  const entry = (type: AuditEntry["type"], at: number | undefined): AuditEntry[] =>
    at === undefined ? [] : [{ type, at: iso(at), revision, draft_hash: draftHash }];
  const waited = [
    ...entry("requested", approval.createdAt),
    ...entry("reminded", approval.remindedAt),
    ...entry("escalated", approval.escalatedAt),
  ].sort((a, b) => a.at.localeCompare(b.at));
  if (!verdict) return [...waited, ...entry(status === "expired" ? status : "cancelled", closedAt)];
  const { keyId, hashes, ...decided } = verdict;
  return [
    ...waited,
    ...entry("decided", closedAt).map((one) => ({ ...one, ...decided, key_id: keyId })),
  ];
}

export function decisionOf({ verdict, closedAt }: ApprovalRecord): Approval["decision"] {
  if (!verdict || closedAt === undefined) return null;
  const { action, actor, feedback, via } = verdict;
  return { action, actor, at: iso(closedAt), feedback, via };
}

/** Never changes once the approval is closed, whatever its run goes on to do. */
export function viewApproval(run: TripRun, approval: ApprovalRecord, viewer: Viewer): Approval {
  const { options, approvals, externalId } = run.meta;
  return {
    id: approvalIdOf(run.id, approval.revision),
    run_id: run.id,
    external_id: externalId,
    revision: approval.revision,
    status: approval.status,
    question: APPROVAL_QUESTION,
    summary: approval.summary,
    notice: approval.notice,
    failed_checks: approval.failedChecks,
    draft_hash: approval.draftHash,
    allowed_actions: actionsOf(run.meta, approval),
    approvers: approversOf(options, approval),
    ...linksOf(run, approval, viewer),
    created_at: iso(approval.createdAt),
    expires_at: iso(deadlineOf(options, approval)),
    decision: decisionOf(approval),
    audit: approvals.slice(0, approval.revision).flatMap(auditOf),
  };
}

export function viewApprovalDetail(
  { run, state }: TripSnapshot,
  approval: ApprovalRecord,
  viewer: Viewer,
): ApprovalDetail {
  const { request, agents, selected_agents, supervisor_reasoning, plan } = state();
  const replaced = approval.revision < run.meta.approvals.length;
  const current =
    approval.status === "pending" || (!replaced && hashJson(plan) === approval.draftHash);
  const view = viewApproval(run, approval, viewer);
  return {
    ...view,
    query: request.query,
    agents,
    selected_agents,
    supervisor_reasoning,
    draft: current ? plan : null,
    replaced,
    run_status: run.status,
    link_holder: view.approvers[viewer.approver ?? -1] ?? null,
  };
}
