import { AGENT_ORDER } from "@tripmate/contracts";
import { expect, inject, it, onTestFinished } from "vitest";
import { startFleet } from "../harness/index.ts";

const live = inject("liveModel");
const query = "3 days in Rome from London for two, under 2500 EUR";

async function planWith(env) {
  const fleet = await startFleet({ env });
  onTestFinished(() => fleet.close());
  const { id } = await fleet.client.submit({ query });
  return { client: fleet.client, run: await fleet.client.wait(id) };
}

async function expectSoundDelivery({ client, run }) {
  expect(run).toMatchObject({ status: "awaiting_approval", error: null });
  expect(run.plan.days.map(({ day }) => day)).toEqual([1, 2, 3]);
  if (run.selected_agents.includes("budget_agent")) {
    const { items, total } = run.plan.budget;
    expect(items.reduce((sum, { amount }) => sum + amount, 0)).toBeCloseTo(total);
  }
  const invented = run.plan.days
    .flatMap(({ activities }) => activities)
    .filter(({ kind, source }) => kind === "sight" && source === null);
  if (invented.length > 0) expect(await client.plan(run.id)).toMatch(/unverified/i);

  await client.decide(run.approval.id, { action: "approve" });
  const delivered = await client.wait(run.id);
  expect(delivered.status).toBe("completed");
  expect(delivered.plan.days).toEqual(run.plan.days);
}

it("refuses a request or delivers a sound plan, with every agent on the model", async () => {
  const planned = await planWith(live);
  const { run } = planned;
  expect(run).toMatchObject({ planner: "model", error: null });
  expect(run.usage.output_tokens).toBeGreaterThan(0);

  // The smallest models refuse some real trips.
  if (run.status === "blocked") expect(run.steps).toHaveLength(1);
  else await expectSoundDelivery(planned);
});

it("delivers a sound plan from specialists on the model, behind the rules' guard", async () => {
  const overrides = AGENT_ORDER.map((agent) => `TRIPMATE_MODEL_${agent.toUpperCase()}`).flatMap(
    (variable) => [
      [variable, live.TRIPMATE_MODEL],
      [`${variable}_URL`, live.TRIPMATE_MODEL_URL],
    ],
  );
  const planned = await planWith(Object.fromEntries(overrides));

  await expectSoundDelivery(planned);
  const callers = planned.run.steps.filter(({ usage }) => usage.model_calls > 0);
  expect(callers.map(({ name }) => name)).toEqual([
    "flight_agent",
    "hotel_agent",
    "itinerary_agent",
  ]);
});
