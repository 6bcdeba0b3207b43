// What a request's key, link or session opens.
import { MAY, type ResumeRequest } from "@tripmate/contracts";
import { hasRole } from "@tripmate/contracts/roles";
import {
  HttpProblem,
  invalidFields,
  isSignInRequired,
  notFound,
  type Caller,
  type LinkHolder,
} from "@tripmate/http";
import {
  parseApprovalId,
  ruleOnDecision,
  type ApprovalRecord,
  type Credentials,
  type Grant,
  type LinkSigner,
  type TripEngine,
  type TripSnapshot,
  type SignedDecision,
  type Viewer,
} from "@tripmate/workflow";
import type { z } from "zod";

export interface Access {
  snapshot: TripSnapshot;
  approval: ApprovalRecord;
  credentials: Credentials;
  viewer: Viewer;
}

export function viewerFor(signer: LinkSigner, holder: Caller | Grant): Viewer {
  if (!("role" in holder)) return { signer, links: "none", approver: holder.approver };
  if (holder.role === "submitter") return { signer, links: "submitter" };
  return { signer, links: hasRole(holder, MAY.administer) ? "all" : "shared" };
}

function verifyLink(signer: LinkSigner, id: string, token: string): Grant {
  const grant = signer.verify(id, token);
  if (!grant) {
    throw new HttpProblem(401, "invalid_link", "This link is not valid for this approval.");
  }
  if (grant.expires * 1000 < Date.now()) {
    throw new HttpProblem(410, "link_expired", "This link has expired.");
  }
  return grant;
}

function checkLinkStands(link: Grant | null, { reassignments = [] }: ApprovalRecord): void {
  if (!link || (link.reassigned ?? 0) === reassignments.length) return;
  throw new HttpProblem(410, "link_reassigned", "This approval has been given to somebody else.");
}

export async function openApprovalFor(
  { engine, signer }: { engine: TripEngine; signer: LinkSigner },
  caller: Caller | LinkHolder,
  id: string,
): Promise<Access> {
  const holder = "token" in caller ? verifyLink(signer, id, caller.token) : caller;
  const address = parseApprovalId(id);
  const snapshot = address && (await engine.runs.read(address.runId));
  const approval = address && snapshot?.run.meta.approvals[address.revision - 1];
  if (!snapshot || !approval) throw notFound("approval");
  if ("tenant" in holder && holder.tenant !== snapshot.run.tenant) throw notFound("approval");
  const { tenant } = snapshot.run;
  const me = "token" in caller ? caller.session : caller;
  const credentials = {
    caller: me?.tenant === tenant ? me : null,
    link: "role" in holder ? null : holder,
    requiresSignIn: await isSignInRequired(engine.store, tenant),
  };
  checkLinkStands(credentials.link, approval);
  return { snapshot, approval, credentials, viewer: { ...viewerFor(signer, holder), credentials } };
}

/** The decision under its maker's name. It throws if they may not make it. */
export function signDecision(
  { snapshot, approval, credentials }: Pick<Access, "snapshot" | "approval" | "credentials">,
  { action, feedback, actor }: z.output<typeof ResumeRequest>,
): SignedDecision {
  checkLinkStands(credentials.link, approval);
  const ruling = ruleOnDecision({ snapshot, approval, credentials }, action, actor);
  if ("refusal" in ruling) throw new HttpProblem(403, ruling.refusal.code, ruling.refusal.detail);
  if (actor && credentials.caller?.person) {
    throw invalidFields([{ path: ["actor"], message: "cannot be given while you are signed in" }]);
  }
  return { action, feedback, ...ruling.signature };
}
