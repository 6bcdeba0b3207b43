import { useStore } from "@tripmate/testing/redis";
import { expect, onTestFinished, test } from "vitest";
import { openEssays } from "./essay.fixture.ts";

const store = useStore();

function open() {
  const essays = openEssays(store());
  onTestFinished(() => essays.close());
  return essays;
}

test("a step whose result could not be read back fails at once, and stores none of it", async () => {
  const essays = open();
  await essays.work("write", (state) => state.done.push(NaN));
  const { run, state } = await essays.settled(await essays.start());
  expect(run).toMatchObject({ status: "failed", steps: [{ attempts: 1 }] });
  expect(run.error).toMatchObject({
    code: "invalid_state",
    message: expect.stringContaining("done.0"),
  });
  expect(state()).toEqual({ done: [], accepted: false });
});

test("no other commit stores such a state or record either", async () => {
  const { engine, start } = open();
  const id = await start();
  const graph = { state: { done: "all" }, checkpoint: null };
  for (const change of [(run) => ({ run, graph }), (run) => ({ run: { ...run, readyAt: NaN } })]) {
    const update = engine.update(id, ({ run }) => ({ ...change(run), events: [] }));
    await expect(update).rejects.toMatchObject({ code: "invalid_state" });
  }
});

test("a step that meets an unreadable state fails its run at once", async () => {
  const essays = open();
  const id = await essays.start();
  await store().redis.hset(essays.engine.runs.keys.run(id), "state", "{}");
  await essays.work("write");
  const { run } = await essays.settled(id);
  expect(run).toMatchObject({ error: { code: "unreadable" }, steps: [{ attempts: 1 }] });
});
