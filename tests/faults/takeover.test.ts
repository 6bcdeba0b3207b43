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
  const call = await run.call(1);
  await sleep(3 * LOCK_SECONDS * 1000);
  call.answer();
  await rig.expectParked(run.id, 1);
  expect(run.calls).toHaveLength(1);
});

test("a frozen worker loses its step, and changes nothing when it wakes", async () => {
  const run = await rig.submitHeld();
  const stale = await run.call(1);
  rig.first.signal("SIGSTOP");
  stale.answer({ json: { topic: "harmful", allowed: false } });
  await rig.second.start();
  (await run.call(2)).answer();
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
});

test("a step outlives two workers; one that loses five fails, and can be retried", async () => {
  const [unlucky, poison] = [await rig.submitHeld(), await rig.submitHeld()];
  for (let death = 1; death <= 5; death++) {
    await poison.call(death);
    if (death <= 3) await unlucky.call(death);
    if (death === 3) {
      (await unlucky.call(3)).answer();
      await rig.expectParked(unlucky.id, 3);
    }
    await rig.first.kill();
    await rig.first.start();
  }
  expect(await rig.fleet.client.wait(poison.id)).toMatchObject({
    status: "failed",
    error: { code: "worker_lost", step: "supervisor_agent" },
  });
  expect(poison.calls).toHaveLength(5);

  await rig.fleet.client.retry(poison.id);
  (await poison.call(6)).answer();
  await rig.expectParked(poison.id, 6);
}, 360_000);
