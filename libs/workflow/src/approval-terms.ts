// What a run's approval options mean for one of its approvals.
import type { Action, ApprovalOptions } from "@tripmate/contracts";
import type { ApprovalRecord, TripMeta } from "./meta.ts";

/** An amendment that cannot be applied parks the run again, so amendments need a bound too. */
const MAX_AMENDMENTS = 10;

/** Of an approval or of a question: each gets the whole timeout. */
export const deadlineOf = (options: ApprovalOptions, { createdAt }: { createdAt: number }) =>
  createdAt + options.timeout_seconds * 1000;

/** When the reminder is due, or null if none is owed. */
export function reminderOf(options: ApprovalOptions, approval: ApprovalRecord): number | null {
  if (!options.remind_after_seconds || approval.remindedAt) return null;
  return approval.createdAt + options.remind_after_seconds * 1000;
}

/** When the escalation is due, or null if none is owed. */
export function escalationOf(options: ApprovalOptions, approval: ApprovalRecord): number | null {
  if (!options.escalate_to || approval.escalatedAt) return null;
  const seconds = options.escalate_after_seconds ?? options.timeout_seconds / 2;
  return approval.createdAt + seconds * 1000;
}

/** When the latest approval next needs the approval service's attention. */
export function approvalAlarmOf({ options, approvals }: TripMeta): number | null {
  const approval = approvals.at(-1);
  if (approval?.status !== "pending") return null;
  const times = [reminderOf, escalationOf, deadlineOf].map((when) => when(options, approval));
  return Math.min(...times.filter((time) => time !== null));
}

/** Who may decide by now. Escalation adds people at the end, so each keeps their position. */
export function approversOf(options: ApprovalOptions, approval: ApprovalRecord): string[] {
  const added = approval.escalatedAt ? (options.escalate_to ?? []) : [];
  return [...new Set([...(options.approvers ?? []), ...added])];
}

/** The run's allowed actions, less those that earlier revisions have used up. */
export function actionsOf(
  { options, approvals }: TripMeta,
  { revision }: ApprovalRecord,
): Action[] {
  const earlier = approvals.slice(0, revision - 1);
  const caps = { revise: options.max_revisions, amend: MAX_AMENDMENTS, approve: 1, reject: 1 };
  return options.allowed_actions.filter(
    (action) => earlier.filter(({ verdict }) => verdict?.action === action).length < caps[action],
  );
}
