// How the name on a decision or a cancellation is put to a person. It imports no code.
import type { Attribution, NameSource } from "./api/attribution.ts";

export type Attributed = Pick<Attribution, "actor" | "via" | "name_source">;

export interface ActorWording {
  /** Fit to show. Unless it is verified or `how` is null, it belongs in quotation marks. */
  name: string;
  /** How the name is known. Null where `name` is our own words, such as "the travel policy". */
  how: string | null;
  isVerified: boolean;
}

const HOW: Record<NameSource, string> = {
  sign_in: "verified by sign-in",
  personal_link: "personal link",
  key_name: "API key's name",
  typed_with_key: "name typed with an API key",
  typed_on_link: "name typed on a shared link",
};

/** Ticks, badges and other symbols, and whatever reorders text or breaks a line. */
const DECORATION = /[\p{So}\p{Co}\p{Cc}\p{Bidi_Control}\p{Variation_Selector}√]/gu;
const DOUBLE_QUOTES = /["“”„‟«»″ʺ˝ˮ〝〞＂]/g;

/** A name that can neither wear a badge nor close the quotation marks around it. */
function plainName(name: string): string {
  return name
    .replaceAll(DECORATION, " ")
    .replaceAll(DOUBLE_QUOTES, "'")
    .replaceAll(/\s+/g, " ")
    .trim();
}

export function wordingOfActor({ actor, via, name_source }: Attributed): ActorWording {
  const unnamed = (name: string) => ({ name, how: null, isVerified: false });
  if (via === "timeout") return unnamed("default, at the deadline");
  if (via === "policy") return unnamed("the travel policy");
  if (via === "link" && !name_source) return unnamed("somebody with the shared link");
  return {
    name: plainName(actor),
    // The first release did not record whether a key's name or a typed one was used.
    how: name_source ? HOW[name_source] : "name given with an API key",
    isVerified: name_source === "sign_in",
  };
}

/**
 * What follows "Approved by" in plain text: `ana@example.com (verified by sign-in)`, or
 * `“Ana” (name typed on a shared link)`. Only a verified name stands without quotation marks.
 */
export function describeActor(attributed: Attributed): string {
  const { name, how, isVerified } = wordingOfActor(attributed);
  if (!how) return name;
  return isVerified ? `${name} (${how})` : `“${name}” (${how})`;
}
