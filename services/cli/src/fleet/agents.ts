import type { TripMateClient } from "@tripmate/client";
import { createAgentAdmin, type AgentAdmin } from "@tripmate/gateway/agent-admin";
import type { Engines } from "@tripmate/gateway/queue-status";
import { messageOf, type Env, type Logger, type Store } from "@tripmate/platform";
import { unregisterAgent } from "@tripmate/workflow";
import type { AgentFile } from "../agent-files.ts";
import { say } from "../terminal/text.ts";
import { enginesIn, operate } from "./operate.ts";
import { withStore } from "./redis.ts";

const overEngines = ({ trips }: Engines) => createAgentAdmin(trips);

const overApi = (client: TripMateClient): AgentAdmin => ({
  list: async () => (await client.call("listAgents")).data,
  remove: (name) => client.call("removeAgent", { params: { name } }),
});

export function withAgents<Result>(env: Env, act: (agents: AgentAdmin) => Promise<Result>) {
  return operate(env, { name: "agents", overApi, overEngines }, act);
}

/**
 * For a command that brought agents and has stopped them, so that the next fleet's runs do not wait
 * for them. One that still has a worker elsewhere stays. Never rejects.
 */
export async function unregisterStopped(agents: readonly AgentFile[], env: Env): Promise<void> {
  async function unregister(store: Store, log: Logger) {
    const { trips } = enginesIn(store, {}, log);
    for (const { queue, profile } of agents) {
      if ((await trips.countWorkers(queue)) === 0) await unregisterAgent(store, profile.name);
    }
  }
  await withStore({ ...env, TRIPMATE_REDIS_WAIT_SECONDS: "3" }, unregister).catch(
    (error: unknown) => say(`Its agents may still be registered. ${messageOf(error)}`),
  );
}
