// What a provider's claims make somebody. Pure. What is not mapped grants nothing.
import { Requester, Role, text, type SignInFailure } from "@tripmate/contracts";
import type { Member } from "@tripmate/http";
import { z } from "zod";
import type { ClaimMapping, SignInSettings } from "./settings.ts";

const Claims = z.record(z.string(), z.unknown());
type Claims = z.infer<typeof Claims>;

export interface Vouched {
  idToken: Claims & { iss: string; sub: string };
  userInfo: Claims;
}

/** Among the roles, it stands for everybody who can sign in to a tenant. */
const EVERYBODY = "*";

const Value = z.union([z.string(), z.number().transform(String)]);
const Name = Value.pipe(text(200)).nullable().catch(null);
const VerifiedMail = z.object({
  email: Requester.shape.email.unwrap().unwrap(),
  // Amazon Cognito sends it as text.
  email_verified: z.literal([true, "true"]),
});

/** A claim's name may have dots in it, as a URL does, or be a path, as `realm_access.roles` is. */
function readClaim(claims: Claims, name: string | undefined): unknown {
  if (name === undefined) return null;
  const inside = (outer: unknown, key: string) => Claims.safeParse(outer).data?.[key];
  return claims[name] ?? name.split(".").reduce(inside, claims);
}

function valuesOf(claims: Claims, name: string): string[] {
  return [readClaim(claims, name)].flat().flatMap((value) => Value.safeParse(value).data ?? []);
}

function targetsOf<Target>({ pairs }: ClaimMapping<Target>, values: string[]): Target[] {
  const matching = pairs.filter(({ value }) => values.includes(value));
  return [...new Set(matching.map(({ target }) => target))];
}

export function memberOf(
  { idToken, userInfo }: Vouched,
  settings: SignInSettings,
): Member | { failure: SignInFailure } {
  const claims = { ...userInfo, ...idToken };
  const [tenant, otherTenant] =
    typeof settings.tenant === "string"
      ? [settings.tenant]
      : targetsOf(settings.tenant, valuesOf(claims, settings.tenant.claim));
  if (!tenant) return { failure: "no_tenant" };
  if (otherTenant) return { failure: "several_tenants" };

  const roles = targetsOf(settings.roles, [EVERYBODY, ...valuesOf(claims, settings.roles.claim)]);
  const role = Role.options.findLast((each) => roles.includes(each));
  if (!role) return { failure: "no_role" };

  // Not from the merged claims, where one source's flag could vouch for the other's address.
  const [email = null] = [idToken, userInfo].flatMap(
    (source) => VerifiedMail.safeParse(source).data?.email ?? [],
  );
  const ownId = Name.parse(readClaim(claims, settings.idClaim));
  const verified_names = [email, ownId].filter((name) => name !== null);
  const person = {
    issuer: idToken.iss,
    subject: idToken.sub,
    email,
    verified_names,
    display_name: Name.parse(claims["name"]),
    manager: Name.parse(readClaim(claims, settings.managerClaim)),
    roles,
  };
  // A subject may be a user name that its owner chose, so it must not pass for an address.
  return { tenant, role, name: verified_names[0] ?? `account ${idToken.sub}`, person };
}
