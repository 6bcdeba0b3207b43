// What a run's approval options mean for one of its approvals.
import { WITHIN_POLICY, type Action, type ApprovalOptions, type Me } from "@tripmate/contracts";
import type { ApprovalRecord, TripMeta } from "./meta.ts";
import { isRequester, namesPerson } from "./people.ts";

/** An amendment can park the run again, so amendments need a bound too. */
const MAX_AMENDMENTS = 10;
/** Of each action. Each try adds an approval to the run, and may call a model. */
const MAX_FUTILE_TRIES = 10;

/** A policy takes away what would let a submitter steer round its approvers. */
export function optionsUnderPolicy(options: ApprovalOptions): ApprovalOptions {
  const allowed_actions = [...new Set([...options.allowed_actions, "reject" as const])];
  return { ...options, on_timeout: "expire", allowed_actions };
}

/** Of an approval or of a question: each gets the whole timeout. */
export function deadlineOf(
  options: ApprovalOptions,
  { createdAt, stage }: Pick<ApprovalRecord, "createdAt" | "stage">,
): number {
  return createdAt + (stage?.timeoutSeconds ?? options.timeout_seconds) * 1000;
}

/** When the reminder is due, or null if none is owed. */
export function reminderOf(options: ApprovalOptions, approval: ApprovalRecord): number | null {
  if (!options.remind_after_seconds || approval.remindedAt) return null;
  return approval.createdAt + options.remind_after_seconds * 1000;
}

/** When the escalation is due, or null if none is owed. The submitter adds nobody to a stage. */
export function escalationOf(options: ApprovalOptions, approval: ApprovalRecord): number | null {
  if (!options.escalate_to || approval.escalatedAt || approval.stage) return null;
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

function namedOn(options: ApprovalOptions, { reassignments, approvers }: ApprovalRecord) {
  return reassignments?.at(-1)?.approvers ?? approvers ?? options.approvers;
}

/** If so, it has a shared link. */
export const isOpenToAnyone = (options: ApprovalOptions, approval: ApprovalRecord) =>
  namedOn(options, approval) === undefined;

/** Under a policy, nobody approves a trip that is for them, or that they submitted. */
export function mayNotApprove({ policyVersion, requester, submitter }: TripMeta, name: string) {
  const isSubmitter = submitter?.names?.some((own) => namesPerson(name, own)) ?? false;
  return policyVersion !== undefined && (isRequester(requester, name) || isSubmitter);
}

/** Any name that the caller goes by counts against them, verified or not. So does submitting it. */
export function isOwnRequest(meta: TripMeta, { name, person }: Me): boolean {
  if (!person) return mayNotApprove(meta, name);
  const { issuer, subject, display_name, verified_names } = person;
  const isSubmitter = meta.submitter?.issuer === issuer && meta.submitter.subject === subject;
  if (isSubmitter) return meta.policyVersion !== undefined;
  // Two people may share a name, which their addresses then tell apart.
  const hasAddresses = person.email && meta.requester?.email;
  const names = [name, subject, hasAddresses ? null : display_name, ...verified_names];
  return names.some((each) => each !== null && mayNotApprove(meta, each));
}

export const needsReason = ({ failedChecks }: ApprovalRecord) =>
  failedChecks.includes(WITHIN_POLICY);

/** Who may decide by now. Escalation adds people at the end, so each keeps their position. */
export function approversOf(options: ApprovalOptions, approval: ApprovalRecord): string[] {
  const { escalatedAt, reassignments } = approval;
  const isEscalated = escalatedAt !== undefined && escalatedAt > (reassignments?.at(-1)?.at ?? 0);
  const added = isEscalated ? (options.escalate_to ?? []) : [];
  return [...new Set([...(namedOn(options, approval) ?? []), ...added])];
}

/** The run's allowed actions, less those used up. Feedback that changed nothing uses up neither. */
export function actionsOf(
  { options, approvals }: TripMeta,
  { revision }: ApprovalRecord,
): Action[] {
  const caps: Partial<Record<Action, number>> = {
    revise: options.max_revisions,
    amend: MAX_AMENDMENTS,
  };
  const earlier = approvals.slice(0, revision - 1);
  return options.allowed_actions.filter((action) => {
    const cap = caps[action];
    if (cap === undefined) return true;
    const tries = earlier.filter(({ verdict }) => verdict?.action === action);
    const futile = tries.filter((one) => approvals[one.revision]?.draftHash === one.draftHash);
    return tries.length - futile.length < cap && futile.length < MAX_FUTILE_TRIES;
  });
}
