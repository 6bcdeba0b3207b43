// What came of an approval's feedback, for whoever can read that approval.
import type { ApprovalDetail } from "@tripmate/contracts";
import { hashJson } from "@tripmate/platform";
import { approversOf, isOpenToAnyone } from "../approval-terms.ts";
import { approvalIdOf } from "../ids.ts";
import type { ApprovalRecord, TripRun, TripSnapshot } from "../meta.ts";
import { isSamePerson } from "../people.ts";
import { draftNumberOf } from "./audit.ts";
import { signLinks, type Viewer } from "./links.ts";

/** A reassignment ends every link that was sent before it, also those to earlier drafts. */
function isShutOut({ meta }: TripRun, { revision }: ApprovalRecord, viewer: Viewer): boolean {
  const isByLink = viewer.approver !== undefined;
  return isByLink && meta.approvals.slice(revision).some(({ reassignments }) => reassignments);
}

/** The plan that this approval's feedback led to, for as long as it is the run's plan. */
export function resultOf({ run, state }: TripSnapshot, approval: ApprovalRecord, viewer: Viewer) {
  if (isShutOut(run, approval, viewer)) return null;
  if (approval.status !== "amended" && approval.status !== "revised") return null;
  const { plan } = state();
  const following = run.meta.approvals[approval.revision];
  if (following) return hashJson(plan) === following.draftHash ? plan : null;
  return run.status === "completed" ? plan : null;
}

/** Whose link to `later` the holder of a link to `own` may have. Undefined for nobody's. */
function standingAt(later: ApprovalRecord, own: ApprovalRecord, run: TripRun, viewer: Viewer) {
  const { options } = run.meta;
  const name = approversOf(options, own)[viewer.approver ?? -1];
  if (name === undefined) return isOpenToAnyone(options, later) ? null : undefined;
  const position = approversOf(options, later).findIndex((other) => isSamePerson(other, name));
  return position < 0 ? undefined : position;
}

/** The latest approval of a later draft. A link leads only to one that its holder may decide. */
export function nextOf(
  run: TripRun,
  approval: ApprovalRecord,
  viewer: Viewer,
): ApprovalDetail["next"] {
  if (isShutOut(run, approval, viewer)) return null;
  const { approvals } = run.meta;
  const ownDraft = draftNumberOf(approvals, approval.revision);
  const later = approvals.filter(({ revision }) => draftNumberOf(approvals, revision) > ownDraft);
  for (const candidate of later.toReversed()) {
    const id = approvalIdOf(run.id, candidate.revision);
    if (viewer.approver === undefined) return { id, resume_url: null, review_url: null };
    const standing = standingAt(candidate, approval, run, viewer);
    if (standing === undefined) continue;
    return { id, ...signLinks(run, candidate, viewer.signer, standing) };
  }
  return null;
}
