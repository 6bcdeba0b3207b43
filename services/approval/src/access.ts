// Who may read and decide an approval, and under what name.
import { MAY } from "@tripmate/contracts";
import { forbidden, HttpProblem, notFound, type Caller } from "@tripmate/http";
import {
  approversOf,
  parseApprovalId,
  type ApprovalRecord,
  type Grant,
  type LinkSigner,
  type TripEngine,
  type TripSnapshot,
  type SignedDecision,
  type Viewer,
} from "@tripmate/workflow";

export interface Access {
  snapshot: TripSnapshot;
  approval: ApprovalRecord;
  holder: Caller | Grant;
  viewer: Viewer;
}

const isAdmin = (caller: Caller) => MAY.administer.some((role) => role === caller.role);

export function viewerFor(signer: LinkSigner, holder: Caller | Grant): Viewer {
  if (!("role" in holder)) return { signer, links: "none", approver: holder.approver };
  return { signer, links: isAdmin(holder) ? "all" : "shared" };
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

export async function openApprovalFor(
  { engine, signer }: { engine: TripEngine; signer: LinkSigner },
  caller: Caller | { token: string },
  id: string,
): Promise<Access> {
  const holder = "token" in caller ? verifyLink(signer, id, caller.token) : caller;
  const address = parseApprovalId(id);
  const snapshot = address && (await engine.runs.read(address.runId));
  const approval = address && snapshot?.run.meta.approvals[address.revision - 1];
  if (!snapshot || !approval) throw notFound("approval");
  if ("tenant" in holder && holder.tenant !== snapshot.run.tenant) throw notFound("approval");
  return { snapshot, approval, holder, viewer: viewerFor(signer, holder) };
}

/** `claimed` is who the caller says decided. A personal link names its holder regardless. */
export function signatureOf(
  { snapshot, approval, holder }: Access,
  claimed: string | null,
): Pick<SignedDecision, "actor" | "via" | "keyId"> {
  const approvers = approversOf(snapshot.run.meta.options, approval);
  if (!("role" in holder)) {
    const named = holder.approver === null ? undefined : approvers[holder.approver];
    if (named) return { actor: named, via: "personal_link", keyId: null };
    return { actor: claimed ?? "link holder", via: "link", keyId: null };
  }
  const actor = claimed ?? holder.name;
  const isNamed = approvers.some((name) => name.toLowerCase() === actor.toLowerCase());
  if (approvers.length > 0 && !isNamed && !isAdmin(holder)) {
    throw forbidden(
      "This run names its approvers, and the key's name or `actor` is not among them.",
    );
  }
  return { actor, via: "key", keyId: holder.id };
}
