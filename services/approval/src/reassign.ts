import type { Change, TransitionContext } from "@tripmate/engine";
import { HttpProblem, invalidFields } from "@tripmate/http";
import {
  editApproval,
  mayNotApprove,
  type Reassignment,
  type TripMeta,
  type TripSnapshot,
} from "@tripmate/workflow";

const MOST_REASSIGNMENTS = 20;

/** Gives a waiting approval to other people. Null if it is closed. Pure. */
export function reassign(
  { run }: TripSnapshot,
  revision: number,
  request: Omit<Reassignment, "at">,
  { now }: TransitionContext,
): Change<TripMeta> | null {
  const approval = run.meta.approvals[revision - 1];
  if (approval?.status !== "pending") return null;
  const own = request.approvers.findIndex((name) => mayNotApprove(run.meta, name));
  if (own >= 0) {
    const message = "asked for this trip, and so cannot approve it";
    throw invalidFields([{ path: ["approvers", String(own)], message }]);
  }
  const { reassignments: earlier = [] } = approval;
  if (earlier.length >= MOST_REASSIGNMENTS) {
    const detail = `An approval can be reassigned ${MOST_REASSIGNMENTS} times.`;
    throw new HttpProblem(409, "reassignment_limit_reached", detail);
  }
  const reassignments = [...earlier, { ...request, at: now }];
  const event = { type: "approval.reassigned", at: now };
  return editApproval({ run, events: [] }, { reassignments }, event);
}
