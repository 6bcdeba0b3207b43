import { z } from "zod";
import { IsoDate } from "../basics.ts";
import { Identity } from "./attribution.ts";
import { MAY, pageOf, Role, text, Timestamp, type Route } from "./route.ts";
import { TokenUsage } from "./runs.ts";

export const TenantName = z
  .string()
  .regex(/^\w[\w.-]{0,63}$/, "must be 1 to 64 letters, digits, dots, dashes or underscores");

export const KeyRequest = z.strictObject({ tenant: TenantName, role: Role, name: text(200) });
export type KeyRequest = z.infer<typeof KeyRequest>;

export const ApiKey = z
  .object({
    id: z.string(),
    tenant: z.string(),
    role: Role,
    name: z.string(),
    created_at: Timestamp,
  })
  .meta({ id: "ApiKey" });
export type ApiKey = z.infer<typeof ApiKey>;

/** Somebody who has signed in with OpenID Connect. */
export const Person = Identity.extend({
  verified_names: z.array(z.string()).describe("The approvers' names that mean this person"),
  display_name: z.string().nullable().describe("They may have chosen it, so it proves nothing"),
  manager: z.string().nullable(),
  roles: z.array(Role),
});
export type Person = z.infer<typeof Person>;

/** A key, or a session in the shape of one. */
export const Me = ApiKey.extend({
  person: Person.optional(),
  expires_at: Timestamp.optional(),
}).meta({ id: "Me" });
export type Me = z.infer<typeof Me>;

/** Who asked for something, as far as a run needs to know. */
export const Author = z.object({ name: z.string(), person: Person.optional() });
export type Author = z.infer<typeof Author>;

const Limit = z.int().min(1).max(1_000_000_000);

export const TenantLimits = z
  .object({
    requests_per_minute: Limit,
    runs_in_flight: Limit.describe("Queued or running; parked runs do not count"),
    tokens_per_run: Limit,
    open_streams: Limit.describe("Event streams of runs and threads, on each gateway"),
    memory_percent: Limit.max(100).describe("Of the room in Redis that other tenants leave"),
  })
  .meta({ id: "TenantLimits" });
export type TenantLimits = z.infer<typeof TenantLimits>;

export const OfTenant = z.object({
  tenant: TenantName.optional().describe("Another tenant, for operators"),
});

export const TENANT_ROUTES = {
  whoAmI: {
    method: "get",
    path: "/v1/me",
    summary: "The calling key or person",
    roles: MAY.read,
    status: 200,
    response: Me,
  },
  createKey: {
    method: "post",
    path: "/v1/keys",
    summary: "Create a key, which is shown this once. Only operators create operator keys",
    roles: MAY.administer,
    query: OfTenant,
    body: KeyRequest.partial({ tenant: true }),
    status: 201,
    response: ApiKey.extend({ key: z.string() }),
  },
  listKeys: {
    method: "get",
    path: "/v1/keys",
    summary: "List a tenant's keys",
    roles: MAY.administer,
    query: OfTenant,
    status: 200,
    response: pageOf(ApiKey),
  },
  revokeKey: {
    method: "delete",
    path: "/v1/keys/{id}",
    summary: "Revoke a key, at once on every replica",
    roles: MAY.administer,
    query: OfTenant,
    status: 204,
  },
  getLimits: {
    method: "get",
    path: "/v1/limits",
    summary: "A tenant's limits",
    roles: MAY.read,
    query: OfTenant,
    status: 200,
    response: TenantLimits,
  },
  setLimits: {
    method: "put",
    path: "/v1/limits",
    summary: "Set a tenant's limits. Those left out go back to the fleet's defaults",
    roles: MAY.operate,
    query: OfTenant,
    body: TenantLimits.partial().strict(),
    status: 200,
    response: TenantLimits,
  },
  getUsage: {
    method: "get",
    path: "/v1/usage",
    summary: "A tenant's tokens and cost by UTC day, today first",
    roles: MAY.read,
    query: OfTenant.extend({ days: z.coerce.number().int().min(1).max(400).default(30) }),
    status: 200,
    response: pageOf(TokenUsage.extend({ date: IsoDate })).extend({ total: TokenUsage }),
  },
} as const satisfies Record<string, Route>;
