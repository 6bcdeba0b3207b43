import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { OVER_BUDGET, park, TRIP } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { failedChecks, sightNames, statusesOf, stopsOf } from "./plans.fixture.ts";

let fleet, client;
beforeAll(async () => {
  fleet = await startFleet();
  client = fleet.client;
});
afterAll(() => fleet?.close());

async function amend(query, feedback) {
  const parked = await park(client, { query });
  await client.decide(parked.approval.id, { action: "amend", feedback });
  return { draft: parked.plan, run: await client.wait(parked.id) };
}

const PARKED_AGAIN = {
  status: "awaiting_approval",
  final_response: null,
  approval: { revision: 2, status: "pending" },
};

describe("an amendment is delivered", () => {
  test("when all of it is applied, with the rest of the draft kept", async () => {
    const { draft, run } = await amend(TRIP, "Make it 6 days");
    expect(run).toMatchObject({ status: "completed", plan: { amended: true } });
    expect(run.plan.days).toHaveLength(6);
    expect(run.plan.stays).toMatchObject([{ name: draft.stays[0].name, nights: 5 }]);
    expect(run.plan.days.slice(0, 2)).toEqual(draft.days.slice(0, 2));
    expect(sightNames(run.plan)).toEqual(expect.arrayContaining(sightNames(draft)));
    expect(failedChecks(run.plan)).toEqual([]);
  });

  test("without the stop that a shorter trip loses, unless it is to be kept", async () => {
    const japan = "7 days in Japan from London";
    const shorter = await amend(japan, "make it 5 days");
    expect(stopsOf(shorter.draft)).toEqual(["Tokyo", "Kyoto", "Osaka"]);
    expect(stopsOf(shorter.run.plan)).toEqual(["Tokyo", "Kyoto"]);

    const { run } = await amend(japan, "make it 5 days but keep Osaka");
    expect(run.status).toBe("completed");
    expect(run.plan.days).toHaveLength(5);
    expect(stopsOf(run.plan)).toEqual(["Tokyo", "Osaka"]);
    expect(run.plan.stays.map(({ place }) => place)).toEqual(["Tokyo", "Osaka"]);
    expect(run.plan.changes).toContain("Kyoto is dropped.");
  });
});

describe("an amendment parks again", () => {
  test("when a part is not applied, and the rest can then be approved", async () => {
    const { run } = await amend(TRIP, "Make it 6 days, and find out if the hotel takes dogs");
    expect(run).toMatchObject(PARKED_AGAIN);
    expect(run.plan.days).toHaveLength(6);
    expect(run.approval.notice).toMatch(/Not applied: ".*takes dogs"/);
    expect(run.approval.failed_checks).toEqual(["request_met"]);

    await client.decide(run.approval.id, { action: "approve" });
    const delivered = await client.wait(run.id);
    expect(delivered).toMatchObject({ status: "completed", plan: run.plan });
    expect(delivered.final_response).toMatch(/Not as requested[^#]*takes dogs/);
  });

  test("when a lower limit leaves a draft further over", async () => {
    const query = "7 days in Rome from London for two under 800 EUR";
    const { draft, run } = await amend(query, "budget 500 EUR");
    expect(failedChecks(draft)).toContain("within_budget");
    expect(run).toMatchObject(PARKED_AGAIN);
    expect(run.plan.budget).toMatchObject({ limit: 500, total: draft.budget.total });
    expect(run.approval.notice).toContain("over the limit of €500");
  });

  test("when more days leave a draft further over", async () => {
    const { draft, run } = await amend(OVER_BUDGET, "Make it 6 days");
    expect(run).toMatchObject(PARKED_AGAIN);
    expect(run.plan.budget.total).toBeGreaterThan(draft.budget.total);
    expect(run.approval.notice).toContain("over the limit of €100");
  });

  test("when a higher limit is applied and still not met", async () => {
    const { run } = await amend(OVER_BUDGET, "budget 200 EUR");
    expect(run).toMatchObject({ ...PARKED_AGAIN, plan: { budget: { limit: 200 } } });
    expect(run.approval.notice).toContain('Not met: "200 EUR"');
  });

  test("when it costs the style that was asked for", async () => {
    const query = "5 days in Rome from London for two, luxury, 20000 EUR";
    const { draft, run } = await amend(query, "budget 2500 EUR");
    expect([draft.budget.style, run.plan.budget.style]).toEqual(["luxury", "mid-range"]);
    expect(run).toMatchObject(PARKED_AGAIN);
    expect(statusesOf(run.plan, "style")).toEqual(["unmet"]);
    expect(run.approval.notice).toContain('No longer met: "luxury"');
  });
});

test.each([
  ["Plan a 5-day trip for two", ["request_met"]],
  ["Plan a 90-day trip to Rome", ["request_met"]],
  ["Plan two weeks in South America", ["request_met"]],
  ["What is the weather in Rome in May?", []],
])("%j yields no trip, and fails %j", async (query, failed) => {
  const { plan, approval } = await park(client, { query });
  expect(plan).toMatchObject({ kind: "answer", days: [] });
  expect(approval.failed_checks).toEqual(failed);
});
