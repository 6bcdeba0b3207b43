import type { ToolName, TripState } from "@tripmate/contracts";
import { openSubscriptions, serveCalls } from "@tripmate/engine";
import { startWorker, type NodeHandler } from "@tripmate/engine/worker";
import { openModel } from "@tripmate/models";
import type { Host, Service } from "@tripmate/platform";
import { openToolbox } from "@tripmate/tools";
import { openTripEngine, PREVIEWS, readOutsideAgents, type TripMeta } from "@tripmate/workflow";
import { modelScopeOf } from "./model-scope.ts";
import type { NodeWorker, Roster } from "./node-worker.ts";

/** All that a worker is given for one piece of work, but its state and its model. */
function equipmentOf<Allowed extends ToolName>(
  host: Host,
  worker: NodeWorker<Allowed>,
  builtIn: Roster["builtIn"],
) {
  const toolbox = host.shared(openToolbox);
  const roster = { builtIn, readOutside: () => readOutsideAgents(host.store) };
  return (scope: { signal: AbortSignal }) => ({
    roster,
    signal: scope.signal,
    tools: toolbox.bind(worker.tools, scope),
    toolsNamed: (names: readonly string[]) => toolbox.bindByName(names, scope),
  });
}

function servePreviews<Allowed extends ToolName>(
  host: Host,
  worker: NodeWorker<Allowed>,
  builtIn: Roster["builtIn"],
): void {
  const { preview } = worker;
  if (!preview) return;
  const engine = host.shared(openTripEngine);
  const equipment = equipmentOf(host, worker, builtIn);
  serveCalls({ host, engine }, PREVIEWS, async ({ run, revision, decided }, signal) => {
    const snapshot = await engine.runs.read(run);
    if (snapshot?.run.meta.approvals[revision - 1]?.status !== "pending") return null;
    return preview({ ...equipment({ signal }), state: { ...snapshot.state(), ...decided } });
  });
}

async function handlerFor<Allowed extends ToolName>(
  host: Host,
  worker: NodeWorker<Allowed>,
  builtIn: Roster["builtIn"],
): Promise<NodeHandler<TripState, TripMeta>> {
  host.shared(openToolbox).warm(worker.tools);
  const provider = worker.usesModel ? await openModel(host, { agent: worker.name }) : null;
  const equipment = equipmentOf(host, worker, builtIn);
  return (state, step) =>
    worker.work({
      ...equipment(step),
      state,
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
    servePreviews(host, worker, builtIn);
    return {};
  };
}
