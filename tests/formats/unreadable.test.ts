import { TripMateClient } from "@tripmate/client";
import { stateJsonOf } from "@tripmate/engine";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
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

describe("what is stored but cannot be read", () => {
  const keyOf = (id) => `tripmate:${id.startsWith("thr") ? "thread" : "trip"}:${id}`;
  const unreadable = { code: "unreadable" };
  const withBadDate = (stored) => {
    const state = JSON.parse(stateJsonOf(stored));
    state.plan.days[0].date = "+010000-01";
    return JSON.stringify(state);
  };
  async function damage(id, field, edit) {
    const { redis } = fleet.store;
    await redis.hset(keyOf(id), field, edit(await redis.hget(keyOf(id), field)));
  }

  test.each([
    ["a date past the year 9999", "state", withBadDate, { query: TRIP, plan: null }],
    ["a state that is cut short", "state", (json) => json.slice(0, 40), { query: null }],
    [
      "a bad field in its record",
      "run",
      (json) => json.replace('"crashes":0', '"crashes":null'),
      { query: TRIP, status: "failed" },
    ],
    ["a record that is not JSON", "run", () => "{", { query: TRIP, status: "failed" }],
  ])(
    "a run with %s is listed, reads as an error and can be deleted",
    async (_, field, edit, rest) => {
      const client = await fleet.clientFor({ tenant: crypto.randomUUID() });
      const [{ id, approval }, sound] = [await park(client), await park(client)];
      await damage(id, field, edit);

      const shown = await client.getRun(id);
      expect(shown).toMatchObject({ id, error: unreadable, ...rest });
      expect((await client.call("listRuns")).data).toEqual([sound, shown]);
      expect((await client.call("listApprovals")).data[0].id).toBe(sound.approval.id);
      await expect(client.plan(id)).rejects.toMatchObject({ status: 409, ...unreadable });
      await expect(client.decide(approval.id, { action: "approve" })).rejects.toMatchObject({
        code: expect.stringMatching(/unreadable|not_found/),
      });
      await expect(fleet.client.getRun(id)).rejects.toMatchObject({ status: 404 });

      await client.delete(id);
      expect((await client.call("listRuns")).data).toEqual([sound]);
      expect(await fleet.store.redis.keys(`*${id}*`)).toEqual([]);
    },
  );

  test.each(["state", "run"])("so is a thread whose %s is damaged", async (field) => {
    await fleet.store.redis.set("tripmate:assistant-has-model", 1);
    const client = await fleet.clientFor({ tenant: `thread-${field}` });
    const { id } = await client.call("createThread");
    await damage(id, field, () => "[]");

    expect((await client.call("listThreads")).data).toMatchObject([{ id }]);
    expect(await client.call("getThread", { params: { id } })).toMatchObject({ error: unreadable });
    await client.call("deleteThread", { params: { id } });
    expect((await client.call("listThreads")).data).toEqual([]);
  });
});
