import { POLICY_ROUTES } from "@tripmate/contracts";
import { HttpProblem, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { readTravelPolicy, removeTravelPolicy, saveTravelPolicy } from "@tripmate/workflow";
import { tenantFor } from "../tenants.ts";

const noPolicy = () => new HttpProblem(404, "no_policy", "The tenant has no travel policy.");

export function addPolicyRoutes(api: Api, host: Host): void {
  const { store } = host;

  api.route(POLICY_ROUTES.getPolicy, async ({ caller, query }) => {
    const policy = await readTravelPolicy(store, tenantFor(caller, query));
    if (!policy) throw noPolicy();
    return policy;
  });

  api.route(POLICY_ROUTES.setPolicy, async ({ caller, query, body, untilClosed }) => {
    const tenant = tenantFor(caller, query);
    // Not at the top, since nothing else in a gateway needs the atlas or an MCP client.
    const { resolvePolicy } = await import("./resolve.ts");
    return saveTravelPolicy(store, tenant, await resolvePolicy(body, host, untilClosed()));
  });

  api.route(POLICY_ROUTES.removePolicy, async ({ caller, query }) => {
    if (!(await removeTravelPolicy(store, tenantFor(caller, query)))) throw noPolicy();
    return undefined;
  });
}
