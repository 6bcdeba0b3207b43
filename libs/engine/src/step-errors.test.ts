import { useStore } from "@tripmate/testing/redis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { essayWorkflow, openEssays } from "./essay.fixture.ts";
import { readPolicy } from "./policy.ts";
import { MOST_STATE_BYTES } from "./stored-state.ts";
import { trigger } from "./langgraph-shortcuts.ts";

const store = useStore();
const usage = { calls: 1, inputTokens: 10, outputTokens: 5, costUsd: 0.5, model: "m" };

function open(policy = {}, workflow = essayWorkflow) {
  const essays = openEssays(store(), { maxFailures: 2, ...policy }, workflow);
  onTestFinished(() => essays.close());
  const { runs } = essays.engine;
  return {
    ...essays,
    ending: async (id) => (await essays.settled(id)).run,
    overwrite: (id, fields) => store().redis.hset(runs.keys.run(id), fields),
    async untilAt(id, node) {
      const isThere = async () => expect((await runs.readRecord(id)).node).toBe(node);
      await vi.waitFor(isThere, { timeout: 30_000 });
      return (await runs.read(id)).checkpoint;
    },
  };
}

const withNodes = (nodes, otherNode) => ({
  ...essayWorkflow,
  graph: { start: "write", nodes: { ...essayWorkflow.graph.nodes, ...nodes }, otherNode },
});

/** write → spell → index → edit. The two in the middle are optional. */
const withOptionalSteps = withNodes(
  { write: { queue: "writer", next: () => "spell" } },
  (name) => ({
    queue: name,
    next: () => (name === "spell" ? "index" : "edit"),
    without: () => ({}),
  }),
);

describe("a checkpoint that does not lead to the run's node", () => {
  it.each([
    ["another node", essayWorkflow, ["write", "edit", "review"], "write"],
    ["a pause", essayWorkflow, ["write", "edit", "review"], "edit"],
    ["another node of no fixed name", withOptionalSteps, ["write", "spell", "index"], "spell"],
  ])("but to %s fails the run, and no work is done", async (kind, workflow, route, node) => {
    const essays = open({}, workflow);
    const donor = await essays.start();
    const checkpoints = [];
    for (const at of [1, 2]) {
      const worker = await essays.work(route[at - 1]);
      checkpoints.push(await essays.untilAt(donor, route[at]));
      await worker.drain(new AbortController().signal);
    }
    const id = await essays.start();
    if (node !== "write") {
      await essays.work("write");
      await essays.untilAt(id, node);
    }
    // As the release stored it, so that only LangGraph's own position can give it away.
    const { checkpoint, step, writes } = JSON.parse(checkpoints[0]);
    trigger(checkpoint, "edit");
    const unnamed = JSON.stringify({ checkpoint, step, writes });
    await essays.overwrite(id, { checkpoint: node === "write" ? unnamed : checkpoints[1] });
    const handler = vi.fn();
    await essays.work(node, handler);

    expect((await essays.ending(id)).error).toMatchObject({ code: "run_damaged", step: node });
    expect(handler).not.toHaveBeenCalled();
  });
});

describe("an error outside a step's own body", () => {
  it("is counted when the worker lacks the node", async () => {
    const essays = open({}, withNodes({ edit: { queue: "writer", next: () => "review" } }));
    await essays.work("write");
    const run = await essays.ending(await essays.start());
    expect(run.error).toMatchObject({ code: "internal_error", step: "edit" });
    expect(run.steps.at(-1).attempts).toBe(2);
  });

  it("costs one attempt when it happens once", async () => {
    const essays = open();
    const id = await essays.start();
    const read = vi.spyOn(essays.engine.runs, "read").mockRejectedValueOnce(new Error("Odd"));
    await Promise.all([essays.work("write"), essays.work("edit")]);
    await vi.waitFor(() => expect(read).toHaveBeenCalled(), { timeout: 30_000 });
    const run = await essays.ending(id);
    expect([run.status, run.steps[0].attempts]).toEqual(["awaiting_approval", 2]);
  });

  it("is counted, with the step's usage, when the workflow cannot commit the result", async () => {
    const extend = (change) => {
      if (change.run.node === "edit") throw new Error("A bug");
      return change;
    };
    const essays = open({}, { ...essayWorkflow, extend });
    await essays.work("write", (_state, step) => step.recordUsage(usage));
    const run = await essays.ending(await essays.start());
    expect(run.error.code).toBe("internal_error");
    expect(run.steps).toMatchObject([{ attempts: 2, usage: { calls: 2 } }]);
  });

  it("fails the run at once when not even its failure can be stored with its usage", async () => {
    const essays = open();
    await essays.work("write", (_state, step) => step.recordUsage({ ...usage, model: 1n }));
    const run = await essays.ending(await essays.start());
    expect([run.error.code, run.steps[0].attempts]).toEqual(["invalid_state", 1]);
  });

  it("fails the run when an optional step can be neither done nor skipped", async () => {
    const essays = open({}, withOptionalSteps);
    await essays.work("write");
    const id = await essays.start();
    await essays.untilAt(id, "spell");
    await essays.overwrite(id, { state: "{" });
    await essays.work("spell");
    expect((await essays.ending(id)).error).toMatchObject({ code: "run_damaged", step: "spell" });
  });
});

it("a result over the size limit fails the run at once, and the earlier state stays", async () => {
  const essays = open();
  await essays.work("write", ({ done }) => done.push("a".repeat(MOST_STATE_BYTES)));
  const { run, state } = await essays.settled(await essays.start());
  expect([run.error.code, run.steps[0].attempts]).toEqual(["state_too_large", 1]);
  expect(state().done).toEqual([]);
});

describe("a step's time limit", () => {
  it("aborts and counts a step that hangs, and frees its slot though it never returns", async () => {
    const essays = open({ concurrency: 1, stepTimeoutMs: 50 });
    const signals = [];
    await essays.work("write", (_state, { signal }) => {
      signals.push(signal);
      return new Promise(() => {});
    });
    const run = await essays.ending(await essays.start());
    expect(run.error).toMatchObject({ code: "step_timed_out", step: "write" });
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
  });

  it.each([
    [{}, 6000],
    [{ TRIPMATE_MODEL_TIMEOUT_SECONDS: "5" }, 6000],
    [{ TRIPMATE_MODEL_TIMEOUT_SECONDS: "900" }, 9000],
    [{ TRIPMATE_MODEL_HOTEL_AGENT_TIMEOUT_SECONDS: " 3600 " }, 36_000],
    [{ TRIPMATE_MODEL_TIMEOUT_SECONDS: "900", TRIPMATE_STEP_TIMEOUT_SECONDS: "30" }, 30],
  ])("follows the longest model call unless it is set: %o gives %i s", (env, seconds) => {
    expect(readPolicy(env).stepTimeoutMs).toBe(seconds * 1000);
  });
});
