import { TripMateClient } from "@tripmate/client";
import { afterAll, beforeAll, expect, test } from "vitest";
import { park, TRIP } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

let fleet;
beforeAll(async () => (fleet = await startFleet()));
afterAll(() => fleet.close());

/** Marks a run as a later version's. Gives a way to undo that, as if that version had arrived. */
async function makeNewer(id) {
  const { redis, prefix } = fleet.store;
  const key = `${prefix}:trip:${id}`;
  await redis.hincrby(key, "format", 1);
  return { read: () => redis.hgetall(key), upgrade: () => redis.hincrby(key, "format", -1) };
}

test("a worker leaves a newer run untouched for a newer worker, and goes on with others", async () => {
  const operator = await fleet.clientFor({ role: "operator" });
  const queue = { params: { name: "supervisor" } };
  await operator.call("pauseQueue", queue);
  const { id } = await fleet.client.submit({ query: TRIP });
  const newer = await makeNewer(id);
  const stored = await newer.read();
  await operator.call("resumeQueue", queue);

  await fleet.logs.waitFor(({ msg, run_id }) => msg === "left a job for later" && run_id === id);
  await park(fleet.client);
  expect(await newer.read()).toEqual(stored);

  await newer.upgrade();
  const run = await fleet.client.wait(id);
  expect([run.status, run.steps[0].attempts]).toEqual(["awaiting_approval", 1]);
});

test("lists leave a newer run out, and asking for it says to try again", async () => {
  const apiKey = await fleet.createKey({ tenant: "lists" });
  const client = new TripMateClient({ url: fleet.url, apiKey, retries: 0 });
  const [older, newer] = [await park(client), await park(client)];
  await makeNewer(newer.id);

  expect((await client.call("listRuns")).data).toEqual([older]);
  expect((await client.call("listApprovals")).data).toMatchObject([{ id: older.approval.id }]);
  const later = { status: 503, code: "upgrade_in_progress" };
  await expect(client.getRun(newer.id)).rejects.toMatchObject(later);
  await expect(client.decide(newer.approval.id, { action: "reject" })).rejects.toMatchObject(later);
});
