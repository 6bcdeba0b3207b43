// What a decision or the passing of time does to a parked run. Pure: the engine commits the result.
import type { Action, ApprovalStatus, Decision } from "@tripmate/contracts";
import { endRun, resumeRun, type Change, type TransitionContext } from "@tripmate/engine";
import {
  actionsOf,
  deadlineOf,
  editApproval,
  editingOf,
  escalationOf,
  iso,
  needsReason,
  openNextStage,
  passedWith,
  readableStateOf,
  reminderOf,
  tripGraph,
  type ApprovalRecord,
  type DecidedState,
  type TripMeta,
  type TripSnapshot,
  type SignedDecision,
} from "@tripmate/workflow";

/** Where the tenant requires sign-in, a submitter's terms cannot have a draft approve itself. */
type DecisionContext = TransitionContext & { requiresSignIn: boolean };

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

export function decidedState(
  meta: TripMeta,
  approval: ApprovalRecord,
  verdict: Omit<Decision, "at">,
  now: number,
): DecidedState {
  const { action, actor, feedback } = verdict;
  return {
    decision: { action, actor, feedback, at: iso(now), ...editingOf(verdict) },
    notice: null,
    stages_passed: action === "revise" ? [] : passedWith(approval),
    may_revise: actionsOf(meta, approval).includes("revise"),
  };
}

function apply(
  snapshot: TripSnapshot,
  approval: ApprovalRecord,
  verdict: SignedDecision,
  context: TransitionContext,
): Change<TripMeta> {
  const { action } = verdict;
  const { now } = context;
  const closed = { status: STATUS_AFTER[action], closedAt: now, verdict };
  const close = (change: Change<TripMeta>) =>
    editApproval(change, closed, { type: "approval.decided", at: now });
  if (action === "reject") return close(endRun(snapshot.run, "rejected", context));

  const isOwedMore = approval.stage?.needed.some((name) => !passedWith(approval).includes(name));
  if (action === "approve" && isOwedMore) {
    return openNextStage(close({ run: snapshot.run, events: [] }), snapshot.state(), approval, now);
  }
  const answer = decidedState(snapshot.run.meta, approval, verdict, now);
  return close(resumeRun(snapshot, { graph: tripGraph, answer }, context));
}

function timeOut(
  snapshot: TripSnapshot,
  approval: ApprovalRecord,
  context: DecisionContext,
): Change<TripMeta> {
  const { run } = snapshot;
  const { on_timeout } = run.meta.options;
  const mayApprove = on_timeout === "approve" && approval.failedChecks.length === 0;
  if (mayApprove && !context.requiresSignIn && readableStateOf(snapshot).isWhole) {
    return apply(snapshot, approval, BY_TIMEOUT, context);
  }
  return editApproval(endRun(run, "expired", context), {
    status: "expired",
    closedAt: context.now,
  });
}

/** Null unless that approval is open and its time is up. */
export function expireIfLate(snapshot: TripSnapshot, revision: number, context: DecisionContext) {
  const { options, approvals } = snapshot.run.meta;
  const approval = approvals[revision - 1];
  const isLate = approval?.status === "pending" && context.now >= deadlineOf(options, approval);
  return isLate ? timeOut(snapshot, approval, context) : null;
}

const lacksReason = (approval: ApprovalRecord, { action, feedback }: SignedDecision) =>
  action === "approve" && needsReason(approval) && !feedback;

/** Null if that approval is closed or not open to this verdict. A late verdict times it out. */
export function decide(
  snapshot: TripSnapshot,
  revision: number,
  verdict: SignedDecision,
  context: DecisionContext,
) {
  const { meta } = snapshot.run;
  const approval = meta.approvals[revision - 1];
  if (approval?.status !== "pending") return null;
  const expiry = expireIfLate(snapshot, revision, context);
  if (expiry) return expiry;
  const isOpenTo = actionsOf(meta, approval).includes(verdict.action);
  return isOpenTo && !lacksReason(approval, verdict)
    ? apply(snapshot, approval, verdict, context)
    : null;
}

/** The deadline, escalation or reminder that is due, if any. */
export function passTime(
  snapshot: TripSnapshot,
  context: DecisionContext,
): Change<TripMeta> | null {
  const { run } = snapshot;
  const { now } = context;
  const approval = run.meta.approvals.at(-1);
  if (approval?.status !== "pending" || snapshot.storedStatus) return null;
  const isDue = (when: typeof reminderOf) => now >= (when(run.meta.options, approval) ?? Infinity);

  if (isDue(deadlineOf)) return timeOut(snapshot, approval, context);
  const unchanged = { run, events: [] };
  if (isDue(reminderOf)) {
    return editApproval(unchanged, { remindedAt: now }, { type: "approval.reminded", at: now });
  }
  if (isDue(escalationOf)) {
    return editApproval(unchanged, { escalatedAt: now }, { type: "approval.escalated", at: now });
  }
  return null;
}
