import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { eventsOf } from "../approvals.fixture.ts";
import { approve } from "./faults.fixture.ts";
import { useTwoSupervisors } from "./supervisors.fixture.ts";

const LOCK_SECONDS = 4;
const rig = useTwoSupervisors({ TRIPMATE_LOCK_SECONDS: String(LOCK_SECONDS) });

test("a call that lasts three locks is made once, though another worker is idle", async () => {
  await rig.second.start();
  const run = await rig.submitHeld();
  await run.call(1);
  await sleep(3 * LOCK_SECONDS * 1000);
  expect(run.calls).toHaveLength(1);
  run.release();
  await rig.expectParked(run.id, 1);
});

test("a frozen worker loses its step, and changes nothing when it wakes", async () => {
  const run = await rig.submitHeld();
  const stale = await run.call(1);
  rig.first.signal("SIGSTOP");
  stale.answer({ json: { topic: "harmful", allowed: false } });
  await rig.second.start();
  await run.call(2);
  run.release();
  // Its tokens were spent, and are the one thing that it may add.
  const outcome = async () => {
    const { status, guardrail, plan, steps } = await rig.fleet.client.getRun(run.id);
    const events = await eventsOf(rig.fleet.client, run.id);
    return { status, guardrail, plan, events, steps: steps.map(({ usage, ...step }) => step) };
  };
  await approve(rig.fleet, run.id);
  const before = await outcome();

  rig.first.signal("SIGCONT");
  expect(await rig.first.stop()).toEqual({ code: 0, signal: null });
  expect(before.status).toBe("completed");
  expect(await outcome()).toEqual(before);
}, 240_000);

test("a step outlives two workers; one that loses five fails, and can be retried", async () => {
  const { client } = rig.fleet;
  const [unlucky, poison] = [await rig.submitHeld(), await rig.submitHeld()];
  const failed = client.wait(poison.id);
  let nextCall = poison.call(1);
  for (let deaths = 0; "answer" in (await Promise.race([nextCall, failed])); deaths++) {
    expect(deaths).toBeLessThan(5);
    if (deaths <= 2) await unlucky.call(deaths + 1);
    if (deaths === 2) {
      unlucky.release();
      expect((await client.wait(unlucky.id)).status).toBe("awaiting_approval");
    }
    await rig.first.kill();
    nextCall = poison.call(poison.calls.length + 1);
    await rig.first.start();
  }
  expect((await failed).error).toEqual({
    code: "worker_lost",
    message: "5 workers stopped while running this step.",
    step: "supervisor_agent",
  });

  poison.release();
  await client.retry(poison.id);
  expect((await approve(rig.fleet, poison.id)).status).toBe("completed");
}, 360_000);
