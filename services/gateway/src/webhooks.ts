import { WEBHOOK_ROUTES } from "@tripmate/contracts";
import { HttpProblem, notFound, type Api } from "@tripmate/http";
import type { Store } from "@tripmate/platform";
import {
  createEndpointStore,
  MAX_ENDPOINTS,
  viewDelivery,
  type DeliveryLog,
} from "@tripmate/webhooks";

export function addWebhookRoutes(api: Api, store: Store, deliveries: DeliveryLog): void {
  const endpoints = createEndpointStore(store);

  api.route(WEBHOOK_ROUTES.createEndpoint, async ({ caller, body }) => {
    const { url, events = null, description = null } = body;
    const format = body.format ?? "standard";
    const endpoint = await endpoints.create(caller.tenant, { url, format, events, description });
    if (endpoint) return endpoint;
    throw new HttpProblem(
      409,
      "too_many_endpoints",
      `A tenant may have ${MAX_ENDPOINTS} endpoints.`,
    );
  });

  api.route(WEBHOOK_ROUTES.listEndpoints, async ({ caller }) => ({
    data: await endpoints.list(caller.tenant),
    next_cursor: null,
  }));

  api.route(WEBHOOK_ROUTES.deleteEndpoint, async ({ caller, params }) => {
    if (!(await endpoints.remove(caller.tenant, params.id))) throw notFound("endpoint");
    return undefined;
  });

  api.route(WEBHOOK_ROUTES.rotateEndpointSecret, async ({ caller: { tenant }, params, body }) => {
    if (!(await endpoints.find(tenant, params.id))) throw notFound("endpoint");
    return { secret: await endpoints.rotate(tenant, params.id, body.overlap_seconds * 1000) };
  });

  api.route(WEBHOOK_ROUTES.getCallbackSecret, async ({ caller }) => {
    const [secret = ""] = await endpoints.secrets(caller.tenant, null);
    return { secret };
  });

  api.route(WEBHOOK_ROUTES.rotateCallbackSecret, async ({ caller, body }) => ({
    secret: await endpoints.rotate(caller.tenant, null, body.overlap_seconds * 1000),
  }));

  api.route(WEBHOOK_ROUTES.listDeliveries, async ({ caller, query }) => {
    const { found, next } = await deliveries.list(caller.tenant, query);
    return { data: found.map(viewDelivery), next_cursor: next };
  });

  api.route(WEBHOOK_ROUTES.redeliver, async ({ caller, params }) => {
    const again = await deliveries.update(params.id, (delivery) => {
      if (delivery.tenant !== caller.tenant) throw notFound("delivery");
      return {
        ...delivery,
        status: "pending",
        failures: 0,
        redeliveryAsked: true,
        next_attempt_at: new Date().toISOString(),
      };
    });
    if (!again) throw notFound("delivery");
    return viewDelivery(again);
  });
}
