import type { ApiKey, Role, TenantLimits } from "@tripmate/contracts";
import { isStoreOutage, readSettings, sha256, type Host, type Store } from "@tripmate/platform";
import { RateLimiterRedis } from "rate-limiter-flexible";
import { z } from "zod";
import { createKeyStore } from "./keys.ts";
import { openLimits } from "./limits.ts";
import { forbidden, HttpProblem, tryLater } from "./problem.ts";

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
  const { redis, prefix } = host.store;
  const bootstrapKey = readSettings(AuthSettings, host.env).TRIPMATE_BOOTSTRAP_KEY;
  const bootstrapHash = bootstrapKey && sha256(bootstrapKey);
  const keys = createKeyStore(host.store);
  const tenantLimits = host.shared(openLimits);
  // It only counts: each tenant has a limit of its own.
  const requests = new RateLimiterRedis({
    storeClient: redis,
    keyPrefix: `${prefix}:requests`,
    points: Number.MAX_SAFE_INTEGER,
    duration: 60,
  });

  return async (authorization: string | undefined, roles: readonly Role[]): Promise<Caller> => {
    const secret = /^Bearer +(\S+) *$/i.exec(authorization ?? "")?.[1];
    if (!secret) throw unauthorized("Send an API key as `Authorization: Bearer KEY`.");
    const key = sha256(secret) === bootstrapHash ? BOOTSTRAP : await keys.find(secret);
    if (!key) throw unauthorized("The API key is unknown or revoked.");
    if (!roles.includes(key.role)) {
      throw forbidden(`This needs a key with one of these roles: ${roles.join(", ")}.`);
    }

    const [limits, used] = await Promise.all([
      tenantLimits.read(key.tenant),
      // A full Redis refuses the count, yet must still serve the reads and deletions that free it.
      requests.consume(key.tenant).catch((error: unknown) => {
        if (isStoreOutage(error)) return { consumedPoints: 0, msBeforeNext: 0 };
        throw error;
      }),
    ]);
    // Operators are exempt, so that they can always lift a limit.
    if (used.consumedPoints > limits.requests_per_minute && key.role !== "operator") {
      const detail = `The tenant is over its ${limits.requests_per_minute} requests a minute.`;
      throw tryLater(429, "rate_limited", detail, used.msBeforeNext / 1000);
    }
    return { ...key, limits };
  };
}
