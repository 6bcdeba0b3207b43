// Telling whether two names are one person's.
import type { Requester } from "@tripmate/contracts";

const keyOf = (name: string) =>
  name
    .normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    .replaceAll(/\s+/g, " ")
    .trim()
    .toLowerCase();

export const isSamePerson = (one: string, other: string) => keyOf(one) === keyOf(other);

/** By id, name or mail address. */
export function isRequester(requester: Requester | undefined, name: string): boolean {
  const known = [requester?.id, requester?.name, requester?.email];
  return known.some((own) => own && isSamePerson(own, name));
}
