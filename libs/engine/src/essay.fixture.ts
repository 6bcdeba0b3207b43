import { createLogger, newId, type Store } from "@tripmate/platform";
import { z } from "zod";
import { Engine } from "./engine.ts";
import { readPolicy, type Policy } from "./policy.ts";
import { Subscriptions } from "./subscriptions.ts";
import { resumeRun } from "./transitions.ts";
import { untilSettled } from "./watch.ts";
import { startWorker, type NodeHandler } from "./worker.ts";
import type { Workflow } from "./workflow.ts";

const Essay = z.object({ done: z.array(z.string()), accepted: z.boolean() });
type Essay = z.infer<typeof Essay>;

/** write → edit → review (a pause) → publish, or back to write. */
export const essayWorkflow: Workflow<Essay, null> = {
  name: "essay",
  format: 1,
  state: Essay,
  meta: z.null(),
  indexes: ({ status }) => [status],
  graph: {
    start: "write",
    nodes: {
      write: { queue: "writer", next: () => "edit" },
      edit: { queue: "editor", next: () => "review" },
      review: {
        status: "awaiting_approval",
        question: "Publish?",
        next: ({ accepted }) => (accepted ? "publish" : "write"),
      },
      publish: { queue: "publisher", next: () => ({ end: "completed" }) },
    },
  },
};

/** An engine for essays under a prefix of its own, with workers started on demand. */
export function openEssays(
  shared: Store,
  overrides: Partial<Policy> = {},
  workflow = essayWorkflow,
) {
  const store = { ...shared, prefix: newId("essays") };
  const policy = { ...readPolicy({}), retryBaseMs: 1, ...overrides };
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const engine = new Engine({ store, workflow, policy, log });
  const subscriptions = new Subscriptions(store);
  const stops: (() => Promise<void>)[] = [];

  return {
    engine,
    subscriptions,
    onClose: (stop: () => Promise<void>) => stops.push(stop),

    /** Works a node: runs `before`, if given, then adds the node's name to the state. */
    async work(node: string, before?: (...args: Parameters<NodeHandler<Essay, null>>) => unknown) {
      const handler: NodeHandler<Essay, null> = async (state, step) => {
        await before?.(state, step);
        return { done: [...state.done, node] };
      };
      const worker = await startWorker({ engine, subscriptions }, { [node]: handler });
      stops.push(() => worker.drain(AbortSignal.abort()));
      return worker;
    },

    async start(tenant = "acme"): Promise<string> {
      const id = newId("run");
      await engine.start({ id, tenant, state: { done: [], accepted: false }, meta: null });
      return id;
    },

    settled: (id: string) =>
      untilSettled({ runs: engine.runs, subscriptions }, id, new AbortController().signal),

    answer: (id: string, accepted: boolean) =>
      engine.update(id, (snapshot, context) =>
        snapshot.run.status === "awaiting_approval"
          ? resumeRun(snapshot, { graph: workflow.graph, answer: { accepted } }, context)
          : null,
      ),

    async close(): Promise<void> {
      await Promise.all(stops.map((stop) => stop()));
      subscriptions.close();
      await engine.queues.close();
    },
  };
}
