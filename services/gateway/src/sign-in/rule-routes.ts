import { SIGN_IN_ROUTES } from "@tripmate/contracts";
import { HttpProblem, isSignInRequired, setSignInRequired, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { tenantFor } from "../tenants.ts";
import { servesTenant, type SignInSettings } from "./settings.ts";

export function addSignInRuleRoutes(api: Api, host: Host, settings: SignInSettings | null): void {
  api.route(SIGN_IN_ROUTES.getSignIn, async ({ caller, query }) => {
    const tenant = tenantFor(caller, query);
    const required = await isSignInRequired(host.store, tenant);
    return { required, available: servesTenant(settings, tenant) };
  });

  api.route(SIGN_IN_ROUTES.setSignIn, async ({ caller, query, body: { required } }) => {
    const tenant = tenantFor(caller, query);
    const available = servesTenant(settings, tenant);
    if (required && !available) {
      const cause = settings ? "Sign-in maps nobody to this tenant" : "No sign-in provider is set";
      const detail = `${cause}, so nobody could decide. An operator sets that up.`;
      throw new HttpProblem(409, "sign_in_unavailable", detail);
    }
    await setSignInRequired(host.store, tenant, required);
    host.log.info({ tenant, required, key_id: caller.id }, "set whether deciding needs sign-in");
    return { required, available };
  });
}
