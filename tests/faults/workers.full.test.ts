import { tripModel } from "@tripmate/testing/trip-model";
import { Queue } from "bullmq";
import { describe, expect, test } from "vitest";
import { TRIP } from "../approvals.fixture.ts";
import { eventually, probe } from "./faults.fixture.ts";
import { useTwoSupervisors } from "./supervisors.fixture.ts";

const rig = useTwoSupervisors({ TRIPMATE_DRAIN_SECONDS: "8" });

describe("after SIGTERM a worker", () => {
  test("is not ready, finishes what it can, and hands back the rest at no cost", async () => {
    const [quick, slow] = [await rig.submitHeld(), await rig.submitHeld()];
    await Promise.all([quick.call(1), slow.call(1)]);
    const { logs } = rig.fleet;
    const draining = logs.waitFor(({ msg }) => msg === "draining", logs.lines.length);
    const stopped = rig.first.stop();
    await draining;
    const late = await rig.submitHeld();
    expect([await probe(rig.first, "readyz"), await probe(rig.first, "healthz")]).toEqual([
      503, 200,
    ]);
    (await quick.call(1)).answer();

    expect(await stopped).toEqual({ code: 0, signal: null });
    await rig.expectParked(quick.id, 1);
    expect(late.calls).toEqual([]);
    await rig.second.start();
    (await slow.call(2)).answer();
    (await late.call(1)).answer();
    await rig.expectParked(slow.id, 1);
    await rig.expectParked(late.id, 1);
  });

  test("exits with a step in hand and Redis down, and the step is not lost", async () => {
    const run = await rig.submitHeld();
    const call = await run.call(1);
    await rig.fleet.redis.stop();
    call.answer();
    expect(await rig.first.stop()).toEqual({ code: 0, signal: null });

    await rig.fleet.redis.start();
    await rig.second.start();
    (await run.call(2)).answer();
    await rig.expectParked(run.id, 2);
  });
});

describe("a provider", () => {
  test("that names a pause holds back every replica, at no cost in attempts", async () => {
    const isWaiting = (id) =>
      eventually(async () => {
        expect((await rig.fleet.client.getRun(id)).steps).toMatchObject([{ status: "waiting" }]);
      });
    const limited = await rig.submitHeld();
    (await limited.call(1)).answer({ status: 429, headers: { "retry-after": "600" } });
    await isWaiting(limited.id);
    await Promise.all([rig.first.stop(), rig.second.start()]);
    const later = await rig.submitHeld();
    await isWaiting(later.id);
    expect(later.calls).toEqual([]);

    // Ten minutes pass.
    const { redis, prefix } = rig.fleet.store;
    await redis.del(await redis.keys(`${prefix}:model-cool-down:*`));
    const queue = new Queue("supervisor", { connection: redis, prefix: `${prefix}:queue` });
    await eventually(async () => expect(await queue.getDelayedCount()).toBe(2));
    await queue.promoteJobs();
    await queue.close();
    (await limited.call(2)).answer();
    (await later.call(1)).answer();
    await rig.expectParked(limited.id, 1);
    await rig.expectParked(later.id, 1);
  });

  test.each([
    ["model_key_rejected", { status: 401, error: { code: "invalid_api_key" } }, /key/],
    ["model_quota_exhausted", { status: 429, error: { code: "insufficient_quota" } }, /quota/],
  ])("that refuses for good fails the run at once, as %s", async (code, refusal, cause) => {
    // The flight agent has the usual five attempts.
    rig.model.script(tripModel, tripModel, refusal);
    const run = await rig.fleet.client.wait((await rig.fleet.client.submit({ query: TRIP })).id);
    expect(run.error).toEqual({
      code,
      step: "flight_agent",
      message: expect.stringMatching(cause),
    });
    expect(run.steps.at(-1)).toMatchObject({ status: "failed", attempts: 1 });
  });
});
