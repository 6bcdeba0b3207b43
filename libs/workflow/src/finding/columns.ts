// The columns of the two lists as spreadsheets. No signed link is among them, since files get passed on.
import type { Plan } from "@tripmate/contracts";
import { spendOf } from "@tripmate/travel/spend";
import { approversOf } from "../approval-terms.ts";
import { approvalIdOf } from "../ids.ts";
import type { ApprovalRecord, TripRun, TripSnapshot } from "../meta.ts";
import { readableStateOf } from "../readable-state.ts";
import { attributionOf } from "../signature.ts";
import { deliveredPlanOf, isWithinPolicy } from "./figures.ts";

function ownersOf({ meta }: TripRun) {
  const { requester, externalId, metadata } = meta;
  return {
    requester_id: requester?.id,
    requester_name: requester?.name,
    requester_email: requester?.email,
    external_id: externalId,
    metadata: Object.keys(metadata).length > 0 ? JSON.stringify(metadata) : null,
  };
}

const stopsOf = ({ route }: Plan) =>
  route.flatMap(({ name, role }) => (role === "stop" ? [name] : [])).join(", ");

export const RUN_COLUMNS = [
  "run_id",
  "status",
  "created_utc",
  "requester_id",
  "requester_name",
  "requester_email",
  "title",
  "stops",
  "start_date",
  "days",
  "total",
  "currency",
  "co2e_kg",
  "within_policy",
  "request",
  "external_id",
  "metadata",
] as const;

export function runCells(snapshot: TripSnapshot) {
  const { run } = snapshot;
  const { plan, request } = readableStateOf(snapshot).state;
  const start = plan?.days[0]?.date;
  return {
    ...ownersOf(run),
    run_id: run.id,
    status: run.status,
    created_utc: new Date(run.createdAt),
    title: plan?.title,
    stops: plan && stopsOf(plan),
    start_date: start ? new Date(start) : null,
    days: plan?.days.length,
    total: plan && spendOf(plan)?.amount,
    currency: plan?.budget?.currency,
    co2e_kg: plan?.co2e_kg,
    within_policy: plan && isWithinPolicy(plan),
    request: request.query,
  };
}

export const APPROVAL_COLUMNS = [
  "approval_id",
  "run_id",
  "status",
  "stage",
  "created_utc",
  "requester_id",
  "requester_name",
  "requester_email",
  "summary",
  "draft_total",
  "draft_currency",
  "failed_checks",
  "approvers",
  "closed_utc",
  "decided_by",
  "name_source",
  "feedback",
  "edits",
  "delivered_days",
  "delivered_total",
  "delivered_currency",
  "external_id",
  "metadata",
] as const;

export function approvalCells(snapshot: TripSnapshot, approval: ApprovalRecord) {
  const { run } = snapshot;
  const delivered = deliveredPlanOf(snapshot);
  return {
    ...ownersOf(run),
    approval_id: approvalIdOf(run.id, approval.revision),
    run_id: run.id,
    status: approval.status,
    stage: approval.stage?.name,
    created_utc: new Date(approval.createdAt),
    summary: approval.summary,
    draft_total: approval.total?.amount,
    draft_currency: approval.total?.currency,
    failed_checks: approval.failedChecks.join(", "),
    approvers: approversOf(run.meta.options, approval).join(", "),
    closed_utc: approval.closedAt === undefined ? null : new Date(approval.closedAt),
    decided_by: approval.verdict?.actor,
    name_source: approval.verdict && attributionOf(approval.verdict).name_source,
    feedback: approval.verdict?.feedback,
    edits: approval.verdict?.edits_in_words?.join("; "),
    delivered_days: delivered?.days.length,
    delivered_total: delivered && spendOf(delivered)?.amount,
    delivered_currency: delivered?.budget?.currency,
  };
}
