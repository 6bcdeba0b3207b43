import { TripMateError, type TripMateClient } from "@tripmate/client";
import { Engine, readPolicy } from "@tripmate/engine";
import { createQueueAdmin, type QueueAdmin } from "@tripmate/gateway/queue-admin";
import { HttpProblem } from "@tripmate/http/problem";
import { SettingError, type Env, type Logger, type Store } from "@tripmate/platform";
import { createThreadWorkflow } from "@tripmate/threads";
import { createTripWorkflow } from "@tripmate/workflow";
import { UsageError } from "../exit.ts";
import { withFleet } from "./client.ts";
import { isRemote } from "./reach.ts";
import { withStore } from "./redis.ts";

function queuesOver(client: TripMateClient): QueueAdmin {
  return {
    list: async () => (await client.call("listQueues")).data,
    pause: (name) => client.call("pauseQueue", { params: { name } }),
    resume: (name) => client.call("resumeQueue", { params: { name } }),
    limit: (name, body) => client.call("limitQueue", { params: { name }, body }),
    failures: (name, query) => client.call("listFailures", { params: { name }, query }),
    retry: (name, query) => client.call("retryFailed", { params: { name }, query }),
  };
}

/** These engines are not hosted: they take no job and no share of the upkeep. */
export function queuesIn(store: Store, env: Env, log: Logger): QueueAdmin {
  const parts = { store, log, policy: readPolicy(env) };
  return createQueueAdmin({
    trips: new Engine({ ...parts, workflow: createTripWorkflow(store.prefix) }),
    threads: new Engine({ ...parts, workflow: createThreadWorkflow(store.prefix) }),
  });
}

/** The queues of the fleet at TRIPMATE_URL, or else those in REDIS_URL or the private Redis. */
export async function withQueues<Result>(
  env: Env,
  act: (queues: QueueAdmin) => Promise<Result>,
): Promise<Result> {
  try {
    if (isRemote(env)) return await withFleet(env, ({ client }) => act(queuesOver(client)));
    return await withStore(env, (store, log) => act(queuesIn(store, env, log)));
  } catch (error) {
    if (error instanceof TripMateError && error.status === 403) {
      throw new SettingError("TRIPMATE_API_KEY", "must be an operator's key to manage queues");
    }
    throw error instanceof HttpProblem ? new UsageError(error.message) : error;
  }
}
