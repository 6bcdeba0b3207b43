import { AGENT_ROUTES, QUEUE_ROUTES } from "@tripmate/contracts";
import type { Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { createAgentAdmin } from "./agent-admin.ts";
import { createQueueAdmin } from "./queue-admin.ts";
import { enginesOf } from "./queue-status.ts";

export function addQueueRoutes(api: Api, host: Host): void {
  const queues = createQueueAdmin(enginesOf(host));
  api.route(QUEUE_ROUTES.listQueues, async () => ({
    data: await queues.list(),
    next_cursor: null,
  }));
  api.route(QUEUE_ROUTES.pauseQueue, ({ params }) => queues.pause(params.name));
  api.route(QUEUE_ROUTES.resumeQueue, ({ params }) => queues.resume(params.name));
  api.route(QUEUE_ROUTES.limitQueue, ({ params, body }) => queues.limit(params.name, body));
  api.route(QUEUE_ROUTES.listFailures, ({ params, query }) => queues.failures(params.name, query));
  api.route(QUEUE_ROUTES.retryFailed, ({ params, query }) => queues.retry(params.name, query));
}

export function addAgentRoutes(api: Api, host: Host): void {
  const agents = createAgentAdmin(enginesOf(host).trips);
  api.route(AGENT_ROUTES.listAgents, async () => ({
    data: await agents.list(),
    next_cursor: null,
  }));
  api.route(AGENT_ROUTES.removeAgent, async ({ params }) => {
    await agents.remove(params.name);
    return undefined;
  });
}
