import { TripMateError, type TripMateClient } from "@tripmate/client";
import { Engine, readPolicy } from "@tripmate/engine";
import type { Engines } from "@tripmate/gateway/queue-status";
import { HttpProblem } from "@tripmate/http/problem";
import { SettingError, type Env, type Logger, type Store } from "@tripmate/platform";
import { createThreadWorkflow } from "@tripmate/threads";
import { tripPartsFor } from "@tripmate/workflow";
import { UsageError } from "../exit.ts";
import { withFleet } from "./client.ts";
import { isRemote } from "./reach.ts";
import { withStore } from "./redis.ts";

/** One of an operator's concerns, and its two ways of being reached. */
interface Controls<Admin> {
  /** As in "to manage queues". */
  readonly name: string;
  readonly overApi: (client: TripMateClient) => Admin;
  readonly overEngines: (engines: Engines) => Admin;
}

/** These engines are not hosted: they take no job and no share of the upkeep. */
export function enginesIn(store: Store, env: Env, log: Logger): Engines {
  const parts = { store, log, policy: readPolicy(env) };
  return {
    trips: new Engine({ ...parts, ...tripPartsFor({ store, env, log }) }),
    threads: new Engine({ ...parts, workflow: createThreadWorkflow(store) }),
  };
}

/** Acts on the fleet at TRIPMATE_URL, or else on REDIS_URL or the private Redis. */
export async function operate<Admin, Result>(
  env: Env,
  { name, overApi, overEngines }: Controls<Admin>,
  act: (admin: Admin) => Promise<Result>,
): Promise<Result> {
  try {
    if (isRemote(env)) return await withFleet(env, ({ client }) => act(overApi(client)));
    return await withStore(env, (store, log) => act(overEngines(enginesIn(store, env, log))));
  } catch (error) {
    const status = error instanceof TripMateError ? error.status : null;
    if (status === 403) {
      throw new SettingError("TRIPMATE_API_KEY", `must be an operator's key to manage ${name}`);
    }
    const isRefusal = error instanceof HttpProblem || (error instanceof Error && status === 409);
    throw isRefusal ? new UsageError(error.message) : error;
  }
}
