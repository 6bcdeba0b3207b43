import { openSubscriptions } from "@tripmate/engine";
import { startWorker, type NodeHandler } from "@tripmate/engine/worker";
import { openModel, type ModelProvider } from "@tripmate/models";
import { Failure, readPublicUrl, readSettings, type Host, type Service } from "@tripmate/platform";
import {
  announceModel,
  NO_MODEL,
  openThreadEngine,
  type ThreadMeta,
  type ThreadState,
} from "@tripmate/threads";
import { modelNode } from "./model-node.ts";
import { AssistantSettings } from "./settings.ts";
import { toolNode } from "./tool-node.ts";
import { openCatalog } from "./tools/catalog.ts";
import { planTripTool } from "./tools/plan-trip.ts";
import { readDocumentTool } from "./tools/read-document.ts";

type Nodes = Record<"model" | "tool", NodeHandler<ThreadState, ThreadMeta>>;

function nodesWith(host: Host, provider: ModelProvider): Nodes {
  const settings = readSettings(AssistantSettings, host.env);
  const engine = host.shared(openThreadEngine);
  const baseUrl = readPublicUrl(host.env);
  const listTools = openCatalog(host, {
    builtIn: [planTripTool(host), readDocumentTool(engine, provider.contextTokens)],
    timeoutMs: settings.TRIPMATE_ASSISTANT_TOOL_TIMEOUT_SECONDS * 1000,
  });
  return {
    model: modelNode({
      provider,
      listTools,
      baseUrl,
      maxRounds: settings.TRIPMATE_ASSISTANT_MAX_ROUNDS,
    }),
    tool: toolNode({ engine, listTools, baseUrl }),
  };
}

/** Turns that were accepted before the model was unset still end, and say why. */
const refuse = () =>
  Promise.reject(new Failure(NO_MODEL.code, NO_MODEL.message, { kind: "give_up" }));

export const service: Service = async (host) => {
  const provider = await openModel(host, { agent: "assistant" });
  const parts = {
    engine: host.shared(openThreadEngine),
    subscriptions: host.shared(openSubscriptions),
    started: host.started,
  };
  const worker = await startWorker(
    parts,
    provider ? nodesWith(host, provider) : { model: refuse, tool: refuse },
  );
  host.onDrain((deadline) => worker.drain(deadline));
  await announceModel(host, provider !== null);
  return {};
};
