import { newId } from "@tripmate/platform";
import { useStore } from "@tripmate/testing/redis";
import { expect, onTestFinished, test } from "vitest";
import { openEssays } from "./essay.fixture.ts";
import { withinInFlightLimit } from "./in-flight.ts";
import { countMembers } from "./split-sets.ts";

const store = useStore();
const tenant = "acme";
const times = (count, act) => Promise.all(Array.from({ length: count }, act));

function open() {
  const essays = openEssays(store());
  onTestFinished(() => essays.close());
  const { engine } = essays;
  const inFlight = () => countMembers(engine.store, engine.runs.keys.backlog(tenant));
  return { essays, engine, inFlight };
}

test.each([1, 7, 30])("of 30 simultaneous starts, a limit of %i admits as many", async (limit) => {
  const { engine, inFlight } = open();
  const results = await times(30, () => {
    const run = { id: newId("run"), tenant, state: { done: [], accepted: false }, meta: null };
    return withinInFlightLimit(engine, { ...run, limit }, (hasRoom) =>
      engine.start({ ...run, guards: [hasRoom] }),
    );
  });
  expect(results.filter(({ refused }) => !refused)).toHaveLength(limit);
  expect(await inFlight()).toBe(limit);
});

test("simultaneous retries fill the room that is left, and the rest stay failed", async () => {
  const { essays, engine, inFlight } = open();
  const failed = await times(12, () => essays.start());
  const error = { code: "broken", message: "It broke." };
  await Promise.all(failed.map((id) => engine.abandonStep(id, error, () => true)));
  await essays.start();

  const retry = (id) =>
    withinInFlightLimit(engine, { id, tenant, limit: 4 }, (hasRoom) => engine.retry(id, [hasRoom]));
  const results = await Promise.all(failed.map(retry));
  expect(results.filter(({ changed }) => changed)).toHaveLength(3);
  expect(results.filter(({ refused }) => refused)).toHaveLength(9);
  expect(await inFlight()).toBe(4);
});
