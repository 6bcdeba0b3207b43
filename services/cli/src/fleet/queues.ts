import type { TripMateClient } from "@tripmate/client";
import { createQueueAdmin, type QueueAdmin } from "@tripmate/gateway/queue-admin";
import type { Env } from "@tripmate/platform";
import { operate } from "./operate.ts";

function overApi(client: TripMateClient): QueueAdmin {
  return {
    list: async () => (await client.call("listQueues")).data,
    pause: (name) => client.call("pauseQueue", { params: { name } }),
    resume: (name) => client.call("resumeQueue", { params: { name } }),
    limit: (name, body) => client.call("limitQueue", { params: { name }, body }),
    failures: (name, query) => client.call("listFailures", { params: { name }, query }),
    retry: (name, query) => client.call("retryFailed", { params: { name }, query }),
  };
}

export function withQueues<Result>(env: Env, act: (queues: QueueAdmin) => Promise<Result>) {
  return operate(env, { name: "queues", overApi, overEngines: createQueueAdmin }, act);
}
