// Who may read and decide an approval, and under what name.
import { MANAGER, MAY, type ResumeRequest } from "@tripmate/contracts";
import { forbidden, HttpProblem, notFound, type Caller } from "@tripmate/http";
import {
  approversOf,
  isOpenToAnyone,
  isSamePerson,
  mayNotApprove,
  parseApprovalId,
  type ApprovalRecord,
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
  holder: Caller | Grant;
  viewer: Viewer;
}

const isAdmin = (caller: Caller) => MAY.administer.some((role) => role === caller.role);

export function viewerFor(signer: LinkSigner, holder: Caller | Grant): Viewer {
  if (!("role" in holder)) return { signer, links: "none", approver: holder.approver };
  if (holder.role === "submitter") return { signer, links: "submitter" };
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

function checkLinkStands(holder: Caller | Grant, { reassignments = [] }: ApprovalRecord): void {
  if ("role" in holder || (holder.reassigned ?? 0) === reassignments.length) return;
  throw new HttpProblem(410, "link_reassigned", "This approval has been given to somebody else.");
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
  checkLinkStands(holder, approval);
  return { snapshot, approval, holder, viewer: viewerFor(signer, holder) };
}

type Signing = Pick<Access, "snapshot" | "approval" | "holder">;

/** A key in the name of any stage's approver is that person's own, and not a bot's for many. */
function isOwnKey({ run, state }: TripSnapshot, { name }: Caller): boolean {
  const { options, approvals, requester } = run.meta;
  const people = [
    ...(state().request.policy?.stages ?? []).flatMap(({ approvers }) =>
      approvers === MANAGER ? (requester?.manager ?? []) : approvers,
    ),
    ...approvals.flatMap((approval) => approversOf(options, approval)),
  ];
  return people.some((person) => isSamePerson(person, name));
}

/** `claimed` is who the caller says decided. A personal link names its holder regardless. */
function signatureOf(
  { snapshot, approval, holder }: Signing,
  claimed: string | null,
): Pick<SignedDecision, "actor" | "via" | "keyId"> {
  const { meta } = snapshot.run;
  const approvers = approversOf(meta.options, approval);
  if (!("role" in holder)) {
    const named = holder.approver === null ? undefined : approvers[holder.approver];
    if (named) return { actor: named, via: "personal_link", keyId: null };
    return { actor: claimed ?? "link holder", via: "link", keyId: null };
  }
  const speaksForItself = approval.stage && !isAdmin(holder) && isOwnKey(snapshot, holder);
  const actor = speaksForItself ? holder.name : (claimed ?? holder.name);
  const isNamed = approvers.some((name) => isSamePerson(name, actor));
  if (!isOpenToAnyone(meta.options, approval) && !isNamed && !isAdmin(holder)) {
    throw forbidden(
      "This run names its approvers, and the key's name or `actor` is not among them.",
    );
  }
  return { actor, via: "key", keyId: holder.id };
}

/** The decision under its maker's name. It throws if they may not make it. */
export function signDecision(
  signing: Signing,
  { action, feedback, actor: claimed }: z.output<typeof ResumeRequest>,
): SignedDecision {
  const { snapshot, approval, holder } = signing;
  checkLinkStands(holder, approval);
  const signature = signatureOf(signing, claimed);
  const names = "role" in holder ? [signature.actor, holder.name] : [signature.actor];
  const wouldDeliver = action === "approve" || action === "amend";
  if (wouldDeliver && names.some((name) => mayNotApprove(snapshot.run.meta, name))) {
    throw new HttpProblem(403, "own_request", "Nobody may approve a trip that they asked for.");
  }
  return { action, feedback, ...signature };
}
