// Pure edits to a run's approvals, each with the event that reports it.
import type { TripState } from "@tripmate/contracts";
import type { Change } from "@tripmate/engine";
import { hashJson } from "@tripmate/platform";
import { summarizePlan } from "@tripmate/travel/render/summary";
import type { ApprovalRecord, TripMeta } from "./meta.ts";

type TripChange = Change<TripMeta>;

function withApprovals(change: TripChange, approvals: ApprovalRecord[]): TripChange {
  return { ...change, run: { ...change.run, meta: { ...change.run.meta, approvals } } };
}

export function openApproval(change: TripChange, { plan, notice }: TripState): TripChange {
  if (!plan) throw new Error("A run cannot park without a draft");
  const { approvals } = change.run.meta;
  const approval: ApprovalRecord = {
    revision: approvals.length + 1,
    status: "pending",
    draftHash: hashJson(plan),
    summary: summarizePlan(plan),
    failedChecks: plan.checks.filter(({ passed }) => !passed).map(({ name }) => name),
    notice,
    createdAt: change.run.readyAt,
  };
  const { revision, createdAt } = approval;
  const requested = { type: "approval.requested", at: createdAt, data: { revision } };
  const announced = { ...change, events: [...change.events, requested] };
  return withApprovals(announced, [...approvals, approval]);
}

/** Edits the latest approval. The event, if any, goes before those that the edit leads to. */
export function editApproval(
  change: TripChange,
  fields: Partial<ApprovalRecord>,
  event?: { type: string; at: number },
): TripChange {
  const { approvals } = change.run.meta;
  const latest = approvals.at(-1);
  if (!latest) return change;
  const reported = event ? [{ ...event, data: { revision: latest.revision } }] : [];
  return withApprovals(
    { ...change, events: [...reported, ...change.events] },
    approvals.with(-1, { ...latest, ...fields }),
  );
}
