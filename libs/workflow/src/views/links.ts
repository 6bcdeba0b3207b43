import { approversOf, deadlineOf, isOpenToAnyone, isOwnRequest } from "../approval-terms.ts";
import { approvalIdOf } from "../ids.ts";
import type { LinkSigner } from "../links.ts";
import type { ApprovalRecord, TripRun } from "../meta.ts";
import type { Credentials } from "../permission.ts";

/** Who is looking, which decides the links that they get. */
export interface Viewer {
  signer: LinkSigner;
  /**
   * `shared` is the link of an approval that names no approvers, and `all` adds the personal ones.
   * A `submitter` gets the shared link only with no policy, since it could approve their own trip.
   */
  links: "none" | "submitter" | "shared" | "all";
  /** Set for a link: its holder's position among the approvers, or null if it is shared. */
  approver?: number | null;
  /** With these, the viewer is told whether they may decide. */
  credentials?: Credentials;
}

/** A link outlives its deadline by a day, so that a latecomer can read what happened. */
const LINK_GRACE_SECONDS = 86_400;

/** For the approver at that position, or with null for anyone. */
export function signLinks(
  run: TripRun,
  approval: ApprovalRecord,
  signer: LinkSigner,
  approver: number | null,
) {
  return signer.sign({
    approvalId: approvalIdOf(run.id, approval.revision),
    approver,
    reassigned: approval.reassignments?.length ?? 0,
    expires: Math.ceil(deadlineOf(run.meta.options, approval) / 1000) + LINK_GRACE_SECONDS,
  });
}

export function linksOf(run: TripRun, approval: ApprovalRecord, viewer: Viewer) {
  const { signer, credentials } = viewer;
  // With a link, somebody could sign out and approve their own trip.
  const isOwn = credentials?.caller?.person && isOwnRequest(run.meta, credentials.caller);
  const links = isOwn ? "none" : viewer.links;
  const { options, policyVersion } = run.meta;
  const sign = (approver: number | null) => signLinks(run, approval, signer, approver);
  const named = links === "all" ? approversOf(options, approval) : [];
  const isWithheld = links === "none" || (links === "submitter" && policyVersion !== undefined);
  const hasSharedLink = !isWithheld && isOpenToAnyone(options, approval);
  return {
    ...(hasSharedLink ? sign(null) : { resume_url: null, review_url: null }),
    personal_links: named.map((approver, position) => ({ approver, ...sign(position) })),
  };
}
