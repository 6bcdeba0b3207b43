import type { Action, Approval } from "@tripmate/contracts";
import { HttpProblem } from "@tripmate/http";
import type { TripMeta } from "@tripmate/workflow";

/** Why an action did not become the approval's decision. */
export function refusalOf(action: Action, approval: Approval, meta: TripMeta): HttpProblem {
  const { status, decision, allowed_actions } = approval;
  if (status === "pending") {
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

  const replaced = approval.revision < meta.approvals.length;
  const at = approval.audit.at(-1)?.at ?? approval.expires_at;
  const happened = decision ? `was ${status} by ${decision.actor}` : `was closed as ${status}`;
  const detail = `This draft ${happened} at ${at}${replaced ? ", and a newer one replaced it" : ""}.`;
  const code = decision ? "already_decided" : `approval_${status}`;
  return new HttpProblem(409, code, detail, {
    extensions: { approval_status: status, decision, closed_at: at, replaced },
  });
}
