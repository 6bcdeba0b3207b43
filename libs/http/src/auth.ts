import type { ApiKey, Me, Route, TenantLimits } from "@tripmate/contracts";
import { hasRole } from "@tripmate/contracts/roles";
import { readPublicUrl, readSettings, sha256, type Host, type Store } from "@tripmate/platform";
import type { Request } from "express";
import { z } from "zod";
import { sessionCookieFor } from "./cookies.ts";
import { crossSiteRefusal, isFromOwnPage } from "./cross-site.ts";
import { createKeyStore } from "./keys.ts";
import { openLimits } from "./limits.ts";
import { forbidden, HttpProblem, tryLater } from "./problem.ts";
import { createRequestCounter } from "./request-rate.ts";
import { createSessionStore } from "./sessions.ts";
import { isSignInRequired } from "./sign-in-rule.ts";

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

/** A key or a session, with its tenant's terms. */
export type Caller = Me & { limits: TenantLimits; requiresSignIn: boolean };

/** The handler must still verify the token, and that the session is of the link's tenant. */
export interface LinkHolder {
  token: string;
  session: Me | null;
}

function unauthorized(detail: string): HttpProblem {
  return new HttpProblem(401, "unauthorized", detail, {
    headers: { "www-authenticate": "Bearer" },
  });
}

/** For replies that outlast the check at their start. */
export async function isRevoked(store: Store, { tenant, id, person }: Me): Promise<boolean> {
  if (person) return !(await createSessionStore(store).has(id));
  return id !== BOOTSTRAP.id && !(await createKeyStore(store).has(tenant, id));
}

export function createAuthenticator(host: Host) {
  const { env, store } = host;
  const bootstrapKey = readSettings(AuthSettings, env).TRIPMATE_BOOTSTRAP_KEY;
  const bootstrapHash = bootstrapKey && sha256(bootstrapKey);
  const publicUrl = readPublicUrl(env);
  const keys = createKeyStore(store);
  const sessions = createSessionStore(store);
  const sessionCookie = sessionCookieFor(env);
  const tenantLimits = host.shared(openLimits);
  const countRequest = createRequestCounter(store);

  /** A key comes before a cookie, which the browser adds unasked. */
  async function identify(request: Request, { keysOnly }: Route): Promise<Me> {
    const secret = bearerTokenIn(request.headers.authorization);
    if (secret) {
      const key = sha256(secret) === bootstrapHash ? BOOTSTRAP : await keys.find(secret);
      if (!key) throw unauthorized("The API key is unknown or revoked.");
      return key;
    }
    const cookie = keysOnly ? undefined : sessionCookie.read(request);
    if (!cookie) throw unauthorized("Send an API key as `Authorization: Bearer KEY`.");
    if (!isFromOwnPage(request, publicUrl)) throw crossSiteRefusal();
    const session = await sessions.find(cookie);
    if (!session) throw unauthorized("Your session has ended. Sign in again.");
    return session;
  }

  return {
    /** Finds the caller, checks its role and counts the request for its tenant. */
    async callerOf(request: Request, route: Route): Promise<Caller> {
      const me = await identify(request, route);
      if (!hasRole(me, route.roles)) {
        const needs = me.person ? "one" : "a key with one";
        throw forbidden(`This needs ${needs} of these roles: ${route.roles.join(", ")}.`);
      }

      const [limits, minute, requiresSignIn] = await Promise.all([
        tenantLimits.read(me.tenant),
        countRequest(me.tenant),
        isSignInRequired(store, me.tenant),
      ]);
      // Operators are exempt, so that they can always lift a limit.
      if (minute.requests > limits.requests_per_minute && me.role !== "operator") {
        const detail = `The tenant is over its ${limits.requests_per_minute} requests a minute.`;
        throw tryLater(429, "rate_limited", detail, minute.secondsLeft);
      }
      return { ...me, limits, requiresSignIn };
    },

    /** Another site's form may post to a link, but never in the name of whoever is signed in. */
    async linkHolderOf(request: Request, token: string): Promise<LinkHolder> {
      const cookie = sessionCookie.read(request);
      const isSignedIn = cookie && isFromOwnPage(request, publicUrl);
      return { token, session: isSignedIn ? await sessions.find(cookie) : null };
    },
  };
}
