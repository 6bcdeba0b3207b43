import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { expect, onTestFinished, test } from "vitest";
import { park, postTo } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

const JAPAN = "Plan a 7-day Japan trip from Delhi under 2 lakhs";

async function planAcrossRestart(options) {
  const fleet = await startFleet(options);
  onTestFinished(() => fleet.close());

  const parked = await park(fleet.client, { query: JAPAN });
  const { id } = parked;

  await fleet.stop("SIGKILL");
  await fleet.redis.restart();
  await fleet.start();

  expect((await postTo(parked.approval.resume_url, { approved: true })).status).toBe(202);

  const run = await fleet.client.wait(id);
  expect(run).toMatchObject({ status: "completed", plan: parked.plan });
  expect(run.steps.map(({ name }) => name)).toEqual([
    "supervisor_agent",
    "flight_agent",
    "hotel_agent",
    "budget_agent",
    "itinerary_agent",
    "human_approval",
    "final_agent",
  ]);
  expect(await fleet.client.plan(id)).toContain("Day 7");
  return run;
}

test("a parked run outlives a restart of every process and of Redis, in rules mode", async () => {
  const run = await planAcrossRestart({ layout: "process-per-service" });
  expect(run).toMatchObject({ planner: "rules", usage: { model_calls: 0 } });
});

test("a parked run outlives the same through a model, and repeats no call", async () => {
  const model = await startModel({ handler: tripModel });
  onTestFinished(() => model.close());

  const run = await planAcrossRestart({ env: model.env });

  const questions = model.requests.map(({ question }) => question);
  expect(questions).toEqual([...new Set(questions)]);
  expect(run).toMatchObject({ planner: "model", usage: { model_calls: questions.length } });
});

test("SIGTERM ends a worker cleanly even while Redis is down", async () => {
  const fleet = await startFleet({
    services: ["supervisor"],
    env: { TRIPMATE_DRAIN_SECONDS: "2" },
  });
  onTestFinished(() => fleet.close());
  const worker = fleet.service("supervisor");

  await fleet.redis.kill();
  expect((await fetch(`${worker.opsUrl}/readyz`)).status).toBe(503);
  expect(await worker.stop()).toEqual({ code: 0, signal: null });
});
