import { TENANT_ROUTES } from "@tripmate/contracts";
import { readTenantUsage, viewUsage } from "@tripmate/engine";
import {
  createKeyStore,
  forbidden,
  invalidFields,
  notFound,
  openLimits,
  type Api,
  type Caller,
} from "@tripmate/http";
import type { Host } from "@tripmate/platform";

/** The caller's tenant, or for an operator the one that it names. */
export function tenantFor(
  caller: Caller,
  { tenant = caller.tenant }: { tenant?: string | undefined },
): string {
  if (tenant === caller.tenant || caller.role === "operator") return tenant;
  throw forbidden("Only an operator may act for another tenant.");
}

function lastDates(days: number): string[] {
  const dateOf = (daysAgo: number) => new Date(Date.now() - daysAgo * 86_400_000);
  return Array.from({ length: days }, (_, daysAgo) => dateOf(daysAgo).toISOString().slice(0, 10));
}

export function addTenantRoutes(api: Api, host: Host): void {
  const keys = createKeyStore(host.store);
  const limits = host.shared(openLimits);

  api.route(TENANT_ROUTES.whoAmI, ({ caller: { limits, requiresSignIn, ...me } }) =>
    Promise.resolve(me),
  );

  api.route(TENANT_ROUTES.createKey, ({ caller, query, body }) => {
    if (body.role === "operator" && caller.role !== "operator") {
      throw forbidden("Only an operator may create an operator key.");
    }
    const tenant = body.tenant ?? query.tenant;
    if (query.tenant !== undefined && query.tenant !== tenant) {
      throw invalidFields([
        { path: ["tenant"], message: "differs between the query and the body" },
      ]);
    }
    return keys.create({ ...body, tenant: tenantFor(caller, { tenant }) });
  });

  api.route(TENANT_ROUTES.listKeys, async ({ caller, query }) => ({
    data: await keys.list(tenantFor(caller, query)),
    next_cursor: null,
  }));

  api.route(TENANT_ROUTES.revokeKey, async ({ caller, query, params: { id } }) => {
    const tenant = tenantFor(caller, query);
    const key = (await keys.list(tenant)).find((one) => one.id === id);
    if (!key) throw notFound("key");
    if (key.role === "operator" && caller.role !== "operator") {
      throw forbidden("Only an operator may revoke an operator key.");
    }
    await keys.revoke(tenant, id);
    return undefined;
  });

  api.route(TENANT_ROUTES.getLimits, ({ caller, query }) => limits.read(tenantFor(caller, query)));

  api.route(TENANT_ROUTES.setLimits, async ({ caller, query, body }) => {
    await limits.write(tenantFor(caller, query), body);
    return limits.read(tenantFor(caller, query));
  });

  api.route(TENANT_ROUTES.getUsage, async ({ caller, query }) => {
    const days = await readTenantUsage(host.store, tenantFor(caller, query), lastDates(query.days));
    const sum = (field: "calls" | "inputTokens" | "outputTokens" | "costUsd") =>
      days.reduce((total, day) => total + day[field], 0);
    return {
      data: days.map((day) => ({ date: day.date, ...viewUsage(day) })),
      next_cursor: null,
      total: viewUsage({
        calls: sum("calls"),
        inputTokens: sum("inputTokens"),
        outputTokens: sum("outputTokens"),
        costUsd: sum("costUsd"),
      }),
    };
  });
}
