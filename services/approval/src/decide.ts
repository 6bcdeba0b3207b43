// What a decision or the passing of time does to a parked run. Pure: the engine commits the result.
import type { Action, ApprovalStatus } from "@tripmate/contracts";
import { endRun, resumeRun, type Change, type TransitionContext } from "@tripmate/engine";
import {
  actionsOf,
  deadlineOf,
  editApproval,
  escalationOf,
  iso,
  readableStateOf,
  reminderOf,
  tripGraph,
  type TripMeta,
  type TripSnapshot,
  type SignedDecision,
} from "@tripmate/workflow";

const STATUS_AFTER: Record<Action, ApprovalStatus> = {
  approve: "approved",
  amend: "amended",
  revise: "revised",
  reject: "rejected",
};

const BY_TIMEOUT: SignedDecision = {
  action: "approve",
  feedback: null,
  actor: "timeout",
  via: "timeout",
  keyId: null,
};

function apply(
  snapshot: TripSnapshot,
  verdict: SignedDecision,
  context: TransitionContext,
): Change<TripMeta> {
  const { action, actor, feedback } = verdict;
  const { now } = context;
  const decision = { action, actor, feedback, at: iso(now) };
  const change =
    action === "reject"
      ? endRun(snapshot.run, "rejected", context)
      : resumeRun(snapshot, { graph: tripGraph, answer: { decision, notice: null } }, context);
  const closed = { status: STATUS_AFTER[action], closedAt: now, verdict };
  return editApproval(change, closed, { type: "approval.decided", at: now });
}

function timeOut(
  snapshot: TripSnapshot,
  failedChecks: string[],
  context: TransitionContext,
): Change<TripMeta> {
  const { run } = snapshot;
  const mayApprove = run.meta.options.on_timeout === "approve" && failedChecks.length === 0;
  if (mayApprove && readableStateOf(snapshot).isWhole) {
    return apply(snapshot, BY_TIMEOUT, context);
  }
  return editApproval(endRun(run, "expired", context), {
    status: "expired",
    closedAt: context.now,
  });
}

/** Null if that revision is closed or the action is not open to it. A late verdict times it out. */
export function decide(
  snapshot: TripSnapshot,
  revision: number,
  verdict: SignedDecision,
  context: TransitionContext,
) {
  const { meta } = snapshot.run;
  const approval = meta.approvals[revision - 1];
  if (approval?.status !== "pending") return null;
  if (context.now >= deadlineOf(meta.options, approval)) {
    return timeOut(snapshot, approval.failedChecks, context);
  }
  return actionsOf(meta, approval).includes(verdict.action)
    ? apply(snapshot, verdict, context)
    : null;
}

/** The deadline, escalation or reminder that is due, if any. */
export function passTime(
  snapshot: TripSnapshot,
  context: TransitionContext,
): Change<TripMeta> | null {
  const { run } = snapshot;
  const { now } = context;
  const approval = run.meta.approvals.at(-1);
  if (approval?.status !== "pending" || snapshot.storedStatus) return null;
  const isDue = (when: typeof reminderOf) => now >= (when(run.meta.options, approval) ?? Infinity);

  if (isDue(deadlineOf)) return timeOut(snapshot, approval.failedChecks, context);
  const unchanged = { run, events: [] };
  if (isDue(reminderOf)) {
    return editApproval(unchanged, { remindedAt: now }, { type: "approval.reminded", at: now });
  }
  if (isDue(escalationOf)) {
    return editApproval(unchanged, { escalatedAt: now }, { type: "approval.escalated", at: now });
  }
  return null;
}
