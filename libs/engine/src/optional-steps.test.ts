import { once } from "node:events";
import { Failure } from "@tripmate/platform";
import { useStore } from "@tripmate/testing/redis";
import { expect, onTestFinished, test } from "vitest";
import { essayWorkflow, openEssays } from "./essay.fixture.ts";
import { startUpkeep } from "./upkeep.ts";

const store = useStore();

/** write → spell → index → edit. The graph does not know the two in the middle. */
const FOLLOWERS = { spell: "index", index: "edit" };
const workflow = {
  ...essayWorkflow,
  graph: {
    start: "write",
    nodes: { ...essayWorkflow.graph.nodes, write: { queue: "writer", next: () => "spell" } },
    otherNode: (name) => ({
      queue: name,
      next: () => FOLLOWERS[name],
      without: ({ done }, { code }) => ({ done: [...done, `${name}: ${code}`] }),
    }),
  },
};

async function draftWith(spell, policy = {}) {
  const essays = openEssays(store(), policy, workflow);
  onTestFinished(() => essays.close());
  essays.onClose(startUpkeep(essays.engine));
  await Promise.all(["write", "index", "edit", "publish"].map((node) => essays.work(node)));
  if (spell) await essays.work("spell", spell);
  const id = await essays.start();
  const { run, state } = await essays.settled(id);
  return { essays, id, run, done: state().done, step: run.steps[1] };
}

const fail = (kind) => () => Promise.reject(new Failure("no_dictionary", "It is gone.", { kind }));

test("nodes that the graph was not compiled with run in a row, each on its own queue", async () => {
  const { done, run } = await draftWith(() => undefined);
  expect([run.status, done]).toEqual(["awaiting_approval", ["write", "spell", "index", "edit"]]);
});

test("an optional step is retried, then fails alone, and the run can still be resumed", async () => {
  const { essays, id, run, done, step } = await draftWith(fail("retry"), { maxFailures: 3 });
  expect(done).toEqual(["write", "spell: no_dictionary", "index", "edit"]);
  expect(step).toMatchObject({ status: "failed", attempts: 3, error: { message: "It is gone." } });
  expect(run).toMatchObject({ error: null, expiresAt: null });

  await essays.answer(id, true);
  expect((await essays.settled(id)).run.status).toBe("completed");
  const events = await essays.engine.runs.readEvents(id, 0);
  expect(JSON.stringify(events)).not.toContain("run.failed");
});

test("a run stops waiting for an optional step with no worker, and takes its job back", async () => {
  const { essays, done } = await draftWith(null, { optionalWaitMs: 1500 });
  expect(done.slice(0, 2)).toEqual(["write", "spell: agent_timed_out"]);
  expect(await essays.engine.queues.named("spell").count()).toBe(0);
});

test("an optional step that hangs is aborted when its time is up", async () => {
  let aborted;
  const hang = (_state, { signal }) => (aborted = once(signal, "abort"));
  const { done } = await draftWith(hang, { optionalWaitMs: 1500 });
  await aborted;
  expect(done.slice(0, 2)).toEqual(["write", "spell: agent_timed_out"]);
});
