// Who may decide on an approval, and under what name. Pure: it refuses a decision, and foretells that.
import { MANAGER, MAY, type Action, type Me, type Permission } from "@tripmate/contracts";
import { hasRole } from "@tripmate/contracts/roles";
import {
  actionsOf,
  approversOf,
  isOpenToAnyone,
  isOwnRequest,
  mayNotApprove,
} from "./approval-terms.ts";
import type { Grant } from "./links.ts";
import type { ApprovalRecord, Signature, TripSnapshot } from "./meta.ts";
import { namesPerson } from "./people.ts";
import { readableStateOf } from "./readable-state.ts";
import { LINK_HOLDER, signatureOfCaller } from "./signature.ts";

/** All that a request has shown. Somebody who is signed in may hold a link too. */
export interface Credentials {
  caller: Me | null;
  link: Grant | null;
  /** Whether the run's tenant lets only people who are signed in decide. */
  requiresSignIn: boolean;
}

interface Attempt {
  snapshot: TripSnapshot;
  approval: ApprovalRecord;
  credentials: Credentials;
}

type Refusal = NonNullable<Permission["refusal"]>;
type Ruling = { signature: Signature } | { refusal: Refusal };

const refuse = (code: Refusal["code"], detail: string): Ruling => ({ refusal: { code, detail } });

/** A key in the name of any stage's approver is that person's own, and not a bot's for many. */
function isOwnKey(snapshot: TripSnapshot, { name }: Me): boolean {
  const { options, approvals, requester } = snapshot.run.meta;
  const { policy } = readableStateOf(snapshot).state.request;
  const people = [
    ...(policy?.stages ?? []).flatMap(({ approvers }) =>
      approvers === MANAGER ? (requester?.manager ?? []) : approvers,
    ),
    ...approvals.flatMap((approval) => approversOf(options, approval)),
  ];
  return people.some((person) => namesPerson(person, name));
}

function notNamed(approvers: string[]): Ruling {
  if (approvers.length === 0) return refuse("forbidden", "Only an admin can decide on this draft.");
  const names = new Intl.ListFormat("en", { type: "disjunction" }).format(approvers);
  return refuse("forbidden", `You are not named on this draft. It is for ${names} to decide.`);
}

const LACKS_ROLE = refuse("forbidden", "Your role lets you read this draft, but not decide on it.");

/** A personal link names its holder, whatever was typed. */
function ruleOnLink({ snapshot, approval, credentials }: Attempt, typed: string | null): Ruling {
  const named = approversOf(snapshot.run.meta.options, approval)[credentials.link?.approver ?? -1];
  if (named) return { signature: { actor: named, via: "personal_link", keyId: null } };
  return { signature: { actor: typed ?? LINK_HOLDER, via: "link", keyId: null } };
}

function ruleOnKey({ snapshot, approval }: Attempt, key: Me, typed: string | null): Ruling {
  if (!hasRole(key, MAY.approve)) return LACKS_ROLE;
  const { options } = snapshot.run.meta;
  const isAdmin = hasRole(key, MAY.administer);
  const speaksForItself = approval.stage && !isAdmin && isOwnKey(snapshot, key);
  const signature = signatureOfCaller(key, speaksForItself ? null : typed);
  const approvers = approversOf(options, approval);
  const isNamed = approvers.some((name) => namesPerson(name, signature.actor));
  return isAdmin || isNamed || isOpenToAnyone(options, approval)
    ? { signature }
    : notNamed(approvers);
}

/** Where sign-in is required, a link that has been passed on gives its new holder nothing. */
function ruleOnPerson({ snapshot, approval, credentials }: Attempt, me: Me): Ruling {
  const { options } = snapshot.run.meta;
  const { link, requiresSignIn } = credentials;
  const allowed = { signature: signatureOfCaller(me) };
  if (hasRole(me, MAY.administer) || (link && !requiresSignIn)) return allowed;

  const isApprover = hasRole(me, MAY.approve);
  if (isOpenToAnyone(options, approval)) return isApprover ? allowed : LACKS_ROLE;
  const approvers = approversOf(options, approval);
  const isMe = (name = "") => me.person?.verified_names.some((own) => namesPerson(name, own));
  if (!approvers.some((name) => isMe(name))) return notNamed(approvers);
  return isApprover || isMe(approvers[link?.approver ?? -1]) ? allowed : LACKS_ROLE;
}

function ruleOnHolder(attempt: Attempt, typed: string | null): Ruling {
  const { caller, requiresSignIn } = attempt.credentials;
  if (caller?.person) return ruleOnPerson(attempt, caller);
  if (requiresSignIn) {
    const detail = "Your organisation requires sign-in to decide. A key or a link can only read.";
    return refuse("sign_in_required", detail);
  }
  return caller ? ruleOnKey(attempt, caller, typed) : ruleOnLink(attempt, typed);
}

/** The name that an action would be recorded under, or why it is refused. `typed` is an `actor`. */
export function ruleOnDecision(attempt: Attempt, action: Action, typed: string | null): Ruling {
  const ruling = ruleOnHolder(attempt, typed);
  const wouldDeliver = action === "approve" || action === "amend";
  if ("refusal" in ruling || !wouldDeliver) return ruling;
  const { meta } = attempt.snapshot.run;
  const { caller } = attempt.credentials;
  return mayNotApprove(meta, ruling.signature.actor) || (caller && isOwnRequest(meta, caller))
    ? refuse("own_request", "You asked for this trip, so somebody else must approve it.")
    : ruling;
}

/** What would come of each open action, with no `actor` typed. Null once the approval is closed. */
export function permissionOf(attempt: Attempt): Permission | null {
  const { snapshot, approval } = attempt;
  if (approval.status !== "pending") return null;
  const permission: Permission = { actions: [], refusal: null, recorded_as: null };
  for (const action of actionsOf(snapshot.run.meta, approval)) {
    const ruling = ruleOnDecision(attempt, action, null);
    if ("refusal" in ruling) {
      permission.refusal = ruling.refusal;
    } else {
      permission.actions.push(action);
      permission.recorded_as = ruling.signature.via === "link" ? null : ruling.signature.actor;
    }
  }
  return permission;
}
