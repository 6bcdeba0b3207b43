import type { ToolName, TripState } from "@tripmate/contracts";
import { openSubscriptions } from "@tripmate/engine";
import { startWorker, type NodeHandler } from "@tripmate/engine/worker";
import { openModel } from "@tripmate/models";
import type { Host, Service } from "@tripmate/platform";
import { openToolbox } from "@tripmate/tools";
import { openTripEngine, type TripMeta } from "@tripmate/workflow";
import type { Agent } from "./agent.ts";
import { modelScopeOf } from "./model-scope.ts";

/** Chooses between rules and the model once, so that a failing model never falls back to rules. */
async function handlerFor<Allowed extends ToolName>(
  host: Host,
  { node, tools: allowed, run, runWithModel }: Agent<Allowed>,
): Promise<NodeHandler<TripState, TripMeta>> {
  const toolbox = host.shared(openToolbox);
  toolbox.warm(allowed);
  const provider = runWithModel && (await openModel(host, { agent: node }));
  if (!runWithModel || !provider) {
    return (state, step) => run({ state, tools: toolbox.bind(allowed, step) });
  }
  return (state, step) => {
    const model = provider.bind(modelScopeOf(step, step.run.meta.maxTokens));
    return runWithModel({ state, tools: toolbox.bind(allowed, step), model });
  };
}

/** The service that works an agent's queue. */
export function serveAgent<Allowed extends ToolName>(agent: Agent<Allowed>): Service {
  return async (host) => {
    const handler = await handlerFor(host, agent);
    const parts = {
      engine: host.shared(openTripEngine),
      subscriptions: host.shared(openSubscriptions),
    };
    const worker = await startWorker(parts, { [agent.node]: handler });
    host.onDrain((deadline) => worker.drain(deadline));
    return {};
  };
}
