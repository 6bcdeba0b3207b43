import {
  Engine,
  readPolicy,
  resumeRun,
  startUpkeep,
  Subscriptions,
  untilSettled,
  type Graph,
} from "@tripmate/engine";
import { startWorker } from "@tripmate/engine/worker";
import { createLogger } from "@tripmate/platform";
import { keepHeapSmall } from "@tripmate/platform/heap";
import { openStore } from "@tripmate/platform/store";
import { startTelemetry } from "@tripmate/platform/telemetry";
import { z } from "zod";
import type { OpenSystem } from "./system.ts";

const State = z.object({ texts: z.array(z.string()), approved: z.boolean() });
type State = z.infer<typeof State>;

function chainOf(nodes: string[]): Graph<State> {
  const order = nodes.toSpliced(-1, 0, "pause");
  const specOf = (node: string, following: string | undefined) =>
    node === "pause"
      ? { status: "awaiting_approval" as const, question: "Approve?", next: () => following ?? "" }
      : { queue: node, next: () => following ?? { end: "completed" as const } };
  const specs = order.map((node, at) => [node, specOf(node, order[at + 1])] as const);
  return { start: nodes[0] ?? "", nodes: Object.fromEntries(specs) };
}

/**
 * The production engine, with its events, indexes, fair shares, upkeep, trace context and small heap,
 * and a queue per step. Settings are the defaults, except that, like the peers, it logs no line per step.
 */
export const open: OpenSystem = async ({ url, steps, writeText }) => {
  const env = { REDIS_URL: url, TRIPMATE_LOG_LEVEL: "warn" };
  await startTelemetry("bench", env);
  const log = createLogger(env);
  const store = await openStore(env, log);
  const nodes = Array.from({ length: steps }, (_, at) => `step-${at + 1}`);
  const graph = chainOf(nodes);
  const engine = new Engine({
    store,
    log,
    policy: readPolicy(env),
    workflow: {
      name: "bench",
      format: 1,
      graph,
      state: State,
      meta: z.null(),
      indexes: ({ status }) => ["all", status],
    },
  });
  const subscriptions = new Subscriptions(store);
  const addText = async ({ texts }: State) => ({ texts: [...texts, await writeText()] });
  await Promise.all(
    nodes.map((node) => startWorker({ engine, subscriptions }, { [node]: addText })),
  );
  startUpkeep(engine);
  keepHeapSmall();

  const settled = (id: string) =>
    untilSettled({ runs: engine.runs, subscriptions }, id, new AbortController().signal);
  return {
    async park(id) {
      await engine.start({
        id,
        tenant: "bench",
        state: { texts: [], approved: false },
        meta: null,
      });
      await settled(id);
    },
    async finish(id) {
      await engine.update(id, (run, context) =>
        resumeRun(run, { graph, answer: { approved: true } }, context),
      );
      return (await settled(id))?.state().texts.length ?? 0;
    },
  };
};
