import { Role, TenantName } from "@tripmate/contracts";
import { readPublicUrl, readSettings, setting, SettingError, type Env } from "@tripmate/platform";
import { z } from "zod";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Whether nobody on the way can read what is sent there. */
export function isSafeAddress(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return protocol === "https:" || LOOPBACK.test(hostname);
}

/** Not `setting.httpUrl`, since a final slash is part of an issuer's name. */
const Issuer = z
  .url({ protocol: /^https?$/, error: "must be an https:// URL", abort: true })
  .refine(isSafeAddress, "must be an https:// URL, unless it is on loopback");

/** The standard claims that most providers let people edit. */
const SELF_CHOSEN =
  /^(name|(given|middle|family)_name|nickname|preferred_username|email|phone_number|profile|picture|website|gender|birthdate|zoneinfo|locale|address(\..*)?)$/;

const TrustedClaim = z
  .string()
  .refine((claim) => !SELF_CHOSEN.test(claim), "must be a claim that people cannot set themselves");

/** `VALUE=TARGET, …`. A claim's value may have a `=` of its own. */
function mappingTo<Target>(target: z.ZodType<Target, string>, error: string) {
  const Pair = z.object({ value: z.string(), target });
  return setting.list.transform((pairs, context) => {
    const split = pairs.map((pair) => /^(?<value>.*\S)\s*=\s*(?<target>[^=]*)$/.exec(pair)?.groups);
    const { data } = z.array(Pair).min(1).safeParse(split);
    if (!data) context.addIssue(error);
    return data ?? z.NEVER;
  });
}

const Settings = z.object({
  TRIPMATE_OIDC_ISSUER: Issuer.optional(),
  TRIPMATE_OIDC_CLIENT_ID: z.string().optional(),
  TRIPMATE_OIDC_CLIENT_SECRET: z.string().optional(),
  TRIPMATE_OIDC_SCOPES: z.string().default("email profile"),
  TRIPMATE_OIDC_TENANT: TenantName.optional(),
  TRIPMATE_OIDC_TENANT_CLAIM: TrustedClaim.optional(),
  TRIPMATE_OIDC_TENANTS: mappingTo(
    TenantName,
    "must be pairs of a claim's value and a tenant, as in example.com=acme",
  ).optional(),
  TRIPMATE_OIDC_ROLE_CLAIM: TrustedClaim.default("groups"),
  TRIPMATE_OIDC_ROLES: mappingTo(
    z.string().toLowerCase().pipe(Role),
    `must be pairs such as managers=approver, each with a role of ${Role.options.join(", ")}`,
  ).optional(),
  TRIPMATE_OIDC_ID_CLAIM: TrustedClaim.optional(),
  TRIPMATE_OIDC_MANAGER_CLAIM: TrustedClaim.optional(),
  TRIPMATE_OIDC_SESSION_HOURS: setting.positiveNumber
    .max(168, "is over the limit of 168")
    .default(8),
});

/** What each value of a claim stands for. */
export interface ClaimMapping<Target> {
  claim: string;
  pairs: { value: string; target: Target }[];
}

export interface SignInSettings {
  issuer: string;
  clientId: string;
  clientSecret: string | undefined;
  scope: string;
  /** One for everybody, or by a claim. */
  tenant: string | ClaimMapping<string>;
  roles: ClaimMapping<Role>;
  idClaim: string | undefined;
  managerClaim: string | undefined;
  sessionMs: number;
}

function tenantIn(settings: z.infer<typeof Settings>): SignInSettings["tenant"] {
  const { TRIPMATE_OIDC_TENANT: fixed } = settings;
  const { TRIPMATE_OIDC_TENANT_CLAIM: claim, TRIPMATE_OIDC_TENANTS: pairs } = settings;
  if (fixed && !claim && !pairs) return fixed;
  if (!fixed && claim && pairs) return { claim, pairs };
  const choice = "set either it, or both TRIPMATE_OIDC_TENANT_CLAIM and TRIPMATE_OIDC_TENANTS";
  throw new SettingError("TRIPMATE_OIDC_TENANT", choice);
}

/** Null if no provider is set. */
export function readSignInSettings(env: Env): SignInSettings | null {
  const settings = readSettings(Settings, env);
  const { TRIPMATE_OIDC_ISSUER: issuer, TRIPMATE_OIDC_CLIENT_ID: clientId } = settings;
  const { TRIPMATE_OIDC_ROLE_CLAIM: claim, TRIPMATE_OIDC_ROLES: pairs } = settings;
  if (!issuer) return null;
  const needed = "is needed, since TRIPMATE_OIDC_ISSUER is set";
  if (!clientId) throw new SettingError("TRIPMATE_OIDC_CLIENT_ID", needed);
  if (!pairs) throw new SettingError("TRIPMATE_OIDC_ROLES", needed);
  const scopes = new Set(["openid", ...settings.TRIPMATE_OIDC_SCOPES.split(/[\s,]+/)]);
  return {
    issuer,
    clientId,
    clientSecret: settings.TRIPMATE_OIDC_CLIENT_SECRET,
    scope: [...scopes].join(" ").trim(),
    tenant: tenantIn(settings),
    roles: { claim, pairs },
    idClaim: settings.TRIPMATE_OIDC_ID_CLAIM,
    managerClaim: settings.TRIPMATE_OIDC_MANAGER_CLAIM,
    sessionMs: Math.ceil(settings.TRIPMATE_OIDC_SESSION_HOURS * 3_600_000),
  };
}

/** Whether anybody could sign in to the tenant. */
export function servesTenant(settings: SignInSettings | null, name: string): boolean {
  if (!settings) return false;
  const { tenant } = settings;
  return typeof tenant === "string"
    ? tenant === name
    : tenant.pairs.some(({ target }) => target === name);
}

/** The redirect URI to register with the provider. */
export const callbackUrlOf = (env: Env) => `${readPublicUrl(env)}/auth/callback`;
