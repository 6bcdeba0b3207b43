import { Engine, readPolicy } from "@tripmate/engine";
import { createQueueAdmin, type QueueAdmin } from "@tripmate/gateway/queue-admin";
import { HttpProblem } from "@tripmate/http/problem";
import { createLogger, SettingError, type Env, type Logger, type Store } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { TripMateError, type TripMateClient } from "@tripmate/client";
import { createThreadWorkflow } from "@tripmate/threads";
import { createTripWorkflow } from "@tripmate/workflow";
import { UsageError } from "../exit.ts";
import { withFleet } from "./client.ts";
import { reachRedis } from "./redis.ts";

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

type Act<Result> = (queues: QueueAdmin) => Promise<Result>;

async function onRedis<Result>(env: Env, act: Act<Result>): Promise<Result> {
  const log = createLogger(env);
  const redis = await reachRedis(env);
  try {
    const store = await openStore({ ...env, REDIS_URL: redis.url }, log);
    return await act(queuesIn(store, env, log)).finally(() => store.close());
  } finally {
    await redis.close();
  }
}

/** The queues of the fleet at TRIPMATE_URL, or else those in REDIS_URL or the private Redis. */
export async function withQueues<Result>(env: Env, act: Act<Result>): Promise<Result> {
  try {
    if (!env["TRIPMATE_URL"]?.trim()) return await onRedis(env, act);
    return await withFleet(env, ({ client }) => act(queuesOver(client)));
  } catch (error) {
    if (error instanceof TripMateError && error.status === 403) {
      throw new SettingError("TRIPMATE_API_KEY", "must be an operator's key to manage queues");
    }
    throw error instanceof HttpProblem ? new UsageError(error.message) : error;
  }
}
