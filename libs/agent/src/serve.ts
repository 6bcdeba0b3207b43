import type { ToolName, TripState } from "@tripmate/contracts";
import { openSubscriptions } from "@tripmate/engine";
import { startWorker, type NodeHandler } from "@tripmate/engine/worker";
import { openModel } from "@tripmate/models";
import type { Host, Service } from "@tripmate/platform";
import { openToolbox } from "@tripmate/tools";
import { openTripEngine, readOutsideAgents, type TripMeta } from "@tripmate/workflow";
import { modelScopeOf } from "./model-scope.ts";
import type { NodeWorker, Roster } from "./node-worker.ts";

async function handlerFor<Allowed extends ToolName>(
  host: Host,
  worker: NodeWorker<Allowed>,
  builtIn: Roster["builtIn"],
): Promise<NodeHandler<TripState, TripMeta>> {
  const toolbox = host.shared(openToolbox);
  toolbox.warm(worker.tools);
  const provider = worker.usesModel ? await openModel(host, { agent: worker.name }) : null;
  const roster = { builtIn, readOutside: () => readOutsideAgents(host.store) };
  return (state, step) =>
    worker.work({
      state,
      roster,
      signal: step.signal,
      tools: toolbox.bind(worker.tools, step),
      toolsNamed: (names) => toolbox.bindByName(names, step),
      model: provider?.bind(modelScopeOf(step, step.run.meta.maxTokens)),
    });
}

/** The service that works a node's queue. Every agent runs on it, built in or not. */
export function serveWorker<Allowed extends ToolName>(
  worker: NodeWorker<Allowed>,
  builtIn: Roster["builtIn"] = [],
): Service {
  return async (host) => {
    const handler = await handlerFor(host, worker, builtIn);
    const parts = {
      engine: host.shared(openTripEngine),
      subscriptions: host.shared(openSubscriptions),
      started: host.started,
    };
    const started = await startWorker(parts, { [worker.name]: handler });
    host.onDrain((deadline) => started.drain(deadline));
    return {};
  };
}
