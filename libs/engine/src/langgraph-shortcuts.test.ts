import { Annotation, Command, END, interrupt, START, StateGraph } from "@langchain/langgraph";
import { expect, test } from "vitest";
import { DirectNode, dropWriters, interruptibly, invokeDirectly } from "./langgraph-shortcuts.ts";
import { CheckpointHolder, StepSaver } from "./step-saver.ts";

const ROUTE = { write: "edit", edit: "review", publish: END };

const PUBLIC = {
  node: (_name, move) => async (input) => {
    const { state, goto } = await move(input.state);
    return new Command({ update: { state }, goto });
  },
  pausing: (move) => move,
  prepare: () => undefined,
  invoke: (graph, input, options) => graph.invoke(input, options),
};
const SHORTCUTS = {
  node: (name, move) => new DirectNode(name, move),
  pausing: interruptibly,
  prepare: dropWriters,
  invoke: invokeDirectly,
};

function compile(way, work) {
  const builder = new StateGraph(Annotation.Root({ state: Annotation() }));
  for (const [name, goto] of Object.entries(ROUTE)) {
    const move = async (state) => ({ state: [...state, await work(name)], goto });
    builder.addNode(name, way.node(name, move), { ends: [goto] });
  }
  const review = async (state) => ({ state: [...state, interrupt("Publish?")], goto: "publish" });
  builder.addNode("review", way.node("review", way.pausing(review)), { ends: ["publish"] });
  builder.addEdge(START, "write");
  const graph = builder.compile({ checkpointer: new StepSaver() });
  way.prepare(graph);
  return graph;
}

const optionsFor = (holder) => ({
  configurable: { thread_id: "run", holder },
  interruptAfter: ["write"],
  durability: "exit",
  streamMode: [],
});
const start = () => new Command({ update: { state: [] }, goto: "write" });

/** Each whole checkpoint of a run that stops, parks, resumes and ends, without its random ids. */
async function checkpointsBy(way) {
  const graph = compile(way, (name) => name);
  const seen = [];
  let holder = new CheckpointHolder(null);
  for (const input of [start(), null, new Command({ resume: "yes" })]) {
    await way.invoke(graph, input, optionsFor(holder));
    const { checkpoint, step, writes } = structuredClone(holder.position);
    const pending = writes.map(([, channel, value]) => [channel, value.value]);
    seen.push({ ...checkpoint, id: "", ts: "", step, pending });
    holder = new CheckpointHolder(holder.serialize(), checkpoint.channel_values.state);
  }
  return seen;
}

test("the shortcuts leave the checkpoints that the public API leaves", async () => {
  const expected = await checkpointsBy(PUBLIC);
  expect(expected.map(({ channel_values }) => channel_values.state)).toEqual([
    ["write"],
    ["write", "edit"],
    ["write", "edit", "yes", "publish"],
  ]);
  expect(await checkpointsBy(SHORTCUTS)).toEqual(expected);
});

test("a node's error comes through the shortcuts as it was thrown", async () => {
  const error = new Error("No ink");
  const graph = compile(SHORTCUTS, () => Promise.reject(error));
  const options = optionsFor(new CheckpointHolder(null));
  await expect(invokeDirectly(graph, start(), options)).rejects.toBe(error);
});

test("a direct node runs with nothing around it, which is the whole gain", () => {
  expect(compile(SHORTCUTS, String).nodes.write.getNode()).toBeInstanceOf(DirectNode);
});
