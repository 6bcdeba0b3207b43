import type { Claim, Statement } from "@tripmate/reading/statement";

/** A field is quoted as "name: value". */
export function stated(field: string, value: string | number, claim: Claim): Statement {
  return { ...claim, quote: `${field}: ${value}`, offset: null };
}
