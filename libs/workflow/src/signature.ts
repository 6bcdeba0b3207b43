// Whose name goes on a decision, a reassignment or a cancellation, and how the API shows it.
import type { Attribution, Me, NameSource } from "@tripmate/contracts";
import type { Signature } from "./meta.ts";

/** The actor of a decision by a shared link, if no name was typed. */
export const LINK_HOLDER = "link holder";

/** `typed` is another name that a key gives. Somebody who is signed in has only their own. */
export function signatureOfCaller(
  { id, name, person }: Me,
  typed: string | null = null,
): Signature {
  if (person) {
    const { issuer, subject, email } = person;
    return { actor: name, via: "sign_in", keyId: null, identity: { issuer, subject, email } };
  }
  const actor = typed ?? name;
  return { actor, via: "key", keyId: id, isTyped: actor !== name };
}

function nameSourceOf({ actor, via, isTyped }: Signature): NameSource | null {
  switch (via) {
    case "sign_in":
    case "personal_link":
      return via;
    case "link":
      return actor === LINK_HOLDER ? null : "typed_on_link";
    case "key":
      if (isTyped === undefined) return null;
      return isTyped ? "typed_with_key" : "key_name";
    case "timeout":
    case "policy":
      return null;
  }
}

export function attributionOf(signature: Signature): Attribution {
  const { actor, via, identity = null } = signature;
  return { actor, via, name_source: nameSourceOf(signature), identity };
}
