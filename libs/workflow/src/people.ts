// Telling who a decision or a name stands for.
import type { DecidedVia, Requester } from "@tripmate/contracts";

const keyOf = (name: string) =>
  name
    .normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    .replaceAll(/\s+/g, " ")
    .trim()
    .toLowerCase();

export const isSamePerson = (one: string, other: string) => keyOf(one) === keyOf(other);

export const isByPerson = ({ via }: { via: DecidedVia }) => via !== "timeout" && via !== "policy";

/** By id, name or mail address. */
export function isRequester(requester: Requester | undefined, name: string): boolean {
  const known = [requester?.id, requester?.name, requester?.email];
  return known.some((own) => own && isSamePerson(own, name));
}
