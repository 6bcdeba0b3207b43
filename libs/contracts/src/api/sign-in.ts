import { z } from "zod";
import { MAY, type Route } from "./route.ts";
import { OfTenant } from "./tenants.ts";

const SignInRule = z.strictObject({
  required: z.boolean("must be true or false").describe("Keys and links can read, but not decide"),
});

const TenantSignIn = z.object({
  ...SignInRule.shape,
  available: z.boolean().describe("Whether a provider is set up that maps people to this tenant"),
});

/** Why a sign-in gave no session. The browser is sent back with it, as `?sign_in=`. */
export type SignInFailure =
  | "unavailable"
  | "expired"
  | "denied"
  | "failed"
  | "no_tenant"
  | "several_tenants"
  | "no_role";

export const SIGN_IN_ROUTES = {
  getSignIn: {
    method: "get",
    path: "/v1/sign-in",
    summary: "Whether a tenant requires sign-in for deciding",
    roles: MAY.read,
    query: OfTenant,
    status: 200,
    response: TenantSignIn,
  },
  setSignIn: {
    method: "put",
    path: "/v1/sign-in",
    summary: "Require sign-in for deciding, or stop requiring it",
    roles: MAY.administer,
    query: OfTenant,
    body: SignInRule,
    example: { required: false },
    status: 200,
    response: TenantSignIn,
  },
} as const satisfies Record<string, Route>;
