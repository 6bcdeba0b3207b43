// Telling who a decision or a name stands for.
import { domainToUnicode } from "node:url";
import type { Author, DecidedVia, Person, Requester } from "@tripmate/contracts";
import { parseMailbox } from "./mailbox.ts";

const keyOf = (name: string) =>
  name
    .normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    .replaceAll(/\s+/g, " ")
    .trim()
    .toLowerCase();

export const isSamePerson = (one: string, other: string) => keyOf(one) === keyOf(other);

/**
 * Whether a name as it was written, such as "Ana <ana@corp.example>", means whoever goes by `own`.
 * Only the written one is taken apart, since people may choose their own user names.
 */
export function namesPerson(written: string, own: string): boolean {
  if (isSamePerson(written, own)) return true;
  const mailbox = parseMailbox(written);
  if (!mailbox) return false;
  const inUnicode = mailbox.address.replace(/[^@]+$/, domainToUnicode(mailbox.domain));
  return isSamePerson(mailbox.address, own) || isSamePerson(inUnicode, own);
}

export const isByPerson = ({ via }: { via: DecidedVia }) => via !== "timeout" && via !== "policy";

const LONGEST_REQUESTER_ID = 200;

function asRequester(name: string, { display_name, email, manager }: Person): Requester {
  return { id: name.slice(0, LONGEST_REQUESTER_ID), name: display_name, email, manager };
}

/** Whom a trip is for. Somebody who is signed in cannot name another manager for themselves. */
export function requesterOf(named: Requester | undefined, submitter: Author | undefined) {
  if (!submitter?.person) return named;
  const { name, person } = submitter;
  if (!named) return asRequester(name, person);
  const isSelf = [name, ...person.verified_names].some((own) => isRequester(named, own));
  return isSelf && person.manager ? { ...named, manager: person.manager } : named;
}

/** By id, name or mail address. */
export function isRequester(requester: Requester | undefined, name: string): boolean {
  const known = [requester?.id, requester?.name, requester?.email];
  return known.some((own) => own && namesPerson(name, own));
}
