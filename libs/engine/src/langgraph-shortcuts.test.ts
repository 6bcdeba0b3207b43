import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { expect, test } from "vitest";
import {
  DirectNode,
  dropWriters,
  interruptibly,
  invokeDirectly,
  triggeredNodeOf,
} from "./langgraph-shortcuts.ts";
import { CheckpointHolder, StepSaver } from "./step-saver.ts";

const ROUTE = { write: "edit", edit: "review", publish: END };

const PUBLIC = {
  node: (_name, move) => async () => new Command({ goto: await move() }),
  pausing: (move) => move,
  prepare: () => undefined,
  start: (_holder, goto) => new Command({ goto }),
  invoke: (graph, input, options) => graph.invoke(input, options),
  next: async (graph, holder) => (await graph.getState(optionsFor(holder))).next[0],
};
const SHORTCUTS = {
  node: (name, move) => new DirectNode(name, move),
  pausing: interruptibly,
  prepare: dropWriters,
  start(holder, goto) {
    holder.goTo(goto);
    return null;
  },
  invoke: invokeDirectly,
  next: (_graph, holder) => triggeredNodeOf(holder.position.checkpoint),
};

function compile(way, work) {
  const builder = new StateGraph(Annotation.Root({}));
  for (const [name, goto] of Object.entries(ROUTE)) {
    const move = async () => {
      await work(name);
      return goto;
    };
    builder.addNode(name, way.node(name, move), { ends: [goto] });
  }
  const review = async () => {
    work(interrupt("Publish?"));
    return "publish";
  };
  builder.addNode("review", way.node("review", way.pausing(review)), { ends: ["publish"] });
  builder.addEdge(START, "write");
  const graph = builder.compile({ checkpointer: new StepSaver() });
  way.prepare(graph);
  return graph;
}

const optionsFor = (holder) => ({
  configurable: { thread_id: "run", holder },
  durability: "exit",
  streamMode: [],
});

/** What a run that parks, resumes and ends has done at each stop, and where its checkpoint leads. */
async function stopsBy(way) {
  const done = [];
  const graph = compile(way, (name) => done.push(name));
  const stops = [];
  let holder = new CheckpointHolder(null);
  for (const input of [way.start(holder, "edit"), new Command({ resume: "yes" })]) {
    await way.invoke(graph, input, optionsFor(holder));
    const { checkpoint, writes } = holder.position;
    stops.push({
      done: [...done],
      next: await way.next(graph, holder),
      channels: checkpoint.channel_values,
      pending: writes.map(([, channel, value]) => [channel, value.value]),
    });
    holder = new CheckpointHolder(holder.serialize());
  }
  return stops;
}

test("the shortcuts do what the public API does, and leave its checkpoints", async () => {
  const expected = await stopsBy(PUBLIC);
  expect(expected).toMatchObject([
    { done: ["edit"], next: "review" },
    { done: ["edit", "yes", "publish"], next: undefined },
  ]);
  expect(await stopsBy(SHORTCUTS)).toEqual(expected);
});

test("a node's error comes through the shortcuts as it was thrown", async () => {
  const error = new Error("No ink");
  const graph = compile(SHORTCUTS, () => Promise.reject(error));
  const holder = new CheckpointHolder(null);
  holder.goTo("write");
  await expect(invokeDirectly(graph, null, optionsFor(holder))).rejects.toBe(error);
});

test("a direct node runs with nothing around it, which is the whole gain", () => {
  expect(compile(SHORTCUTS, String).nodes.write.getNode()).toBeInstanceOf(DirectNode);
});
