import { z } from "zod";

export const DecidedVia = z.enum(["key", "link", "personal_link", "sign_in", "timeout", "policy"]);
export type DecidedVia = z.infer<typeof DecidedVia>;

export const NameSource = z.enum([
  "sign_in",
  "personal_link",
  "key_name",
  "typed_with_key",
  "typed_on_link",
]);
export type NameSource = z.infer<typeof NameSource>;

/** A person, as their OpenID Connect provider vouched for them. */
export const Identity = z.object({
  issuer: z.string(),
  subject: z.string(),
  email: z.string().nullable().describe("Null unless the provider has verified it"),
});
export type Identity = z.infer<typeof Identity>;

/** Who did something to a run, and how that is known. */
export const Attribution = z.object({
  actor: z.string(),
  via: DecidedVia,
  name_source: NameSource.nullable().describe(
    "How `actor` is known. Only `sign_in` is verified. Null with no name, or with no record of it",
  ),
  identity: Identity.nullable().describe("Null unless they were signed in"),
});
export type Attribution = z.infer<typeof Attribution>;
