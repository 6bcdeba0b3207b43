import { archiveOf, hostMover } from "@tripmate/archive";
import { Api, listen } from "@tripmate/http";
import type { Service } from "@tripmate/platform";
import { createDeliveryLog } from "@tripmate/webhooks";
import { openLinkSigner, openTripEngine } from "@tripmate/workflow";
import { apiDocs } from "./api-docs.ts";
import { consolePages } from "./console.ts";
import { exportFleetMetrics } from "./fleet-metrics.ts";
import { forwardApprovals } from "./forward.ts";
import { addMcpRoute } from "./mcp/route.ts";
import { addPolicyRoutes } from "./policy/routes.ts";
import { addPeopleRoutes } from "./people.ts";
import { addAgentRoutes, addQueueRoutes } from "./queues.ts";
import { addRunRoutes } from "./runs.ts";
import { addBrandingRoutes } from "./sharing/branding-routes.ts";
import { addShareRoutes } from "./sharing/share-routes.ts";
import { sharedPages } from "./sharing/shared-pages.ts";
import { signInFlow, signInUrlOf } from "./sign-in/flow.ts";
import { addSignInRuleRoutes } from "./sign-in/rule-routes.ts";
import { readSignInSettings } from "./sign-in/settings.ts";
import { addTenantRoutes } from "./tenants.ts";
import { addThreadFileRoutes } from "./thread-files.ts";
import { addThreadRoutes } from "./threads.ts";
import { addWebhookRoutes } from "./webhooks.ts";

export const service: Service = async (host) => {
  const api = new Api(host);
  const signIn = readSignInSettings(host.env);
  addRunRoutes(api, host, await host.shared(openLinkSigner));
  addPeopleRoutes(api, host);
  addThreadRoutes(api, host);
  addThreadFileRoutes(api, host);
  addTenantRoutes(api, host);
  addSignInRuleRoutes(api, host, signIn);
  addPolicyRoutes(api, host);
  addBrandingRoutes(api, host);
  addShareRoutes(api, host);
  addQueueRoutes(api, host);
  addAgentRoutes(api, host);
  exportFleetMetrics(host);
  const trips = host.shared(openTripEngine);
  const deliveries = createDeliveryLog(host.store, archiveOf(trips));
  hostMover(host, trips, { key: deliveries.settledKey, handle: (id) => deliveries.moveOut(id) });
  addWebhookRoutes(api, host.store, deliveries);
  addMcpRoute(api, host);
  return listen(host, {
    api,
    port: { variable: "TRIPMATE_PORT", fallback: 8080 },
    before: [
      forwardApprovals(host.env),
      apiDocs(api.publicPath),
      sharedPages(api, host),
      consolePages(api.publicPath, signIn && signInUrlOf(host.env)),
      ...(signIn ? [signInFlow(host, signIn)] : []),
    ],
  });
};
