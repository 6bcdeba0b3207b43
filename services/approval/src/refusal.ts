import type { Action, Approval } from "@tripmate/contracts";
import { describeActor } from "@tripmate/contracts/actor-wording";
import { HttpProblem } from "@tripmate/http";
import { isReplaced, type TripMeta } from "@tripmate/workflow";

/** Why a closed approval takes nothing more. */
export function closedRefusalOf(approval: Approval, meta: TripMeta): HttpProblem {
  const { status, decision } = approval;
  const replaced = isReplaced(meta, approval);
  const at = approval.audit.at(-1)?.at ?? approval.expires_at;
  const happened = decision
    ? `was ${status} by ${describeActor(decision)}`
    : `was closed as ${status}`;
  const detail = `This draft ${happened} at ${at}${replaced ? ", and a newer one replaced it" : ""}.`;
  const code = decision ? "already_decided" : `approval_${status}`;
  return new HttpProblem(409, code, detail, {
    extensions: { approval_status: status, decision, closed_at: at, replaced },
  });
}

/** Why an action did not become the approval's decision. */
export function refusalOf(action: Action, approval: Approval, meta: TripMeta): HttpProblem {
  const { status, allowed_actions } = approval;
  if (status !== "pending") return closedRefusalOf(approval, meta);
  if (allowed_actions.includes(action)) {
    const detail = "This draft is outside the travel policy. To approve it, give a reason.";
    return new HttpProblem(422, "reason_required", detail);
  }
  const open = `The approval is still open to: ${allowed_actions.join(", ")}.`;
  if (!meta.options.allowed_actions.includes(action)) {
    const detail = `This run does not allow ${action}. ${open}`;
    return new HttpProblem(403, "action_not_allowed", detail);
  }
  const detail = `This run has reached its cap on ${action}. ${open}`;
  return new HttpProblem(409, "revision_limit_reached", detail, {
    extensions: { allowed_actions },
  });
}
