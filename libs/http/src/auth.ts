import type { ApiKey, Role, TenantLimits } from "@tripmate/contracts";
import { readSettings, sha256, type Host, type Store } from "@tripmate/platform";
import { z } from "zod";
import { createKeyStore } from "./keys.ts";
import { openLimits } from "./limits.ts";
import { forbidden, HttpProblem, tryLater } from "./problem.ts";
import { createRequestCounter } from "./request-rate.ts";

export const AuthSettings = z.object({
  TRIPMATE_BOOTSTRAP_KEY: z.string().min(16, "needs at least 16 characters").optional(),
});

const BOOTSTRAP: ApiKey = {
  id: "key_bootstrap",
  tenant: "default",
  role: "operator",
  name: "bootstrap",
  created_at: new Date(0).toISOString(),
};

export const bearerTokenIn = (authorization = "") => /^Bearer +(\S+) *$/i.exec(authorization)?.[1];

export type Caller = ApiKey & { limits: TenantLimits };

function unauthorized(detail: string): HttpProblem {
  return new HttpProblem(401, "unauthorized", detail, {
    headers: { "www-authenticate": "Bearer" },
  });
}

/** For replies that outlast the check at their start. */
export async function isRevoked(store: Store, { tenant, id }: ApiKey): Promise<boolean> {
  return id !== BOOTSTRAP.id && !(await createKeyStore(store).has(tenant, id));
}

/** Gives a function that finds the caller, checks its role and counts the request for its tenant. */
export function createAuthenticator(host: Host) {
  const bootstrapKey = readSettings(AuthSettings, host.env).TRIPMATE_BOOTSTRAP_KEY;
  const bootstrapHash = bootstrapKey && sha256(bootstrapKey);
  const keys = createKeyStore(host.store);
  const tenantLimits = host.shared(openLimits);
  const countRequest = createRequestCounter(host.store);

  return async (authorization: string | undefined, roles: readonly Role[]): Promise<Caller> => {
    const secret = bearerTokenIn(authorization);
    if (!secret) throw unauthorized("Send an API key as `Authorization: Bearer KEY`.");
    const key = sha256(secret) === bootstrapHash ? BOOTSTRAP : await keys.find(secret);
    if (!key) throw unauthorized("The API key is unknown or revoked.");
    if (!roles.includes(key.role)) {
      throw forbidden(`This needs a key with one of these roles: ${roles.join(", ")}.`);
    }

    const [limits, minute] = await Promise.all([
      tenantLimits.read(key.tenant),
      countRequest(key.tenant),
    ]);
    // Operators are exempt, so that they can always lift a limit.
    if (minute.requests > limits.requests_per_minute && key.role !== "operator") {
      const detail = `The tenant is over its ${limits.requests_per_minute} requests a minute.`;
      throw tryLater(429, "rate_limited", detail, minute.secondsLeft);
    }
    return { ...key, limits };
  };
}
