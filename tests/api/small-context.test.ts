import { estimateTokens } from "@tripmate/models/tokens";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startFleet } from "../harness/index.ts";

const CONTEXT_TOKENS = 4096;
const RAMBLING = " We have been saving up for ages and we really cannot wait, honestly.";

let model;
let fleet;
beforeAll(async () => {
  model = await startModel({ handler: tripModel });
  fleet = await startFleet({ env: model.env });
});
afterAll(async () => {
  await fleet?.close();
  await model.close();
});

const failuresOf = ({ checks }) => checks.filter(({ passed }) => !passed).map(({ name }) => name);

async function planWithinContext(query) {
  const before = model.requests.length;
  const run = await fleet.client.wait((await fleet.client.submit({ query })).id);

  expect(run).toMatchObject({ status: "awaiting_approval", planner: "model", error: null });
  for (const { body } of model.requests.slice(before)) {
    const prompt = body.messages.map(({ content }) => content).join("");
    expect(estimateTokens(prompt) + body.max_tokens).toBeLessThanOrEqual(CONTEXT_TOKENS);
  }
  return run.plan;
}

test("plans from 8,000 characters within a 4k context, and says what was cut", async () => {
  const opening = "Plan 7 days in Japan from Delhi for two.";
  const closing = " Thank you.";
  const plan = await planWithinContext(opening.padEnd(8000 - closing.length, RAMBLING) + closing);
  expect(plan.days).toHaveLength(7);
  expect(failuresOf(plan)).toEqual(["request_met"]);
  const flagged = plan.requirements.filter(({ status }) => ["unmet", "unread"].includes(status));
  for (const { status, offset } of flagged) {
    expect(status).toBe("unread");
    expect(offset).toBeGreaterThan(opening.length);
  }
});

test("plans the longest trip within a 4k context", async () => {
  const query = "60 days in Italy, France, Spain, Japan and Thailand from London";
  const plan = await planWithinContext(query);
  expect(plan.days).toHaveLength(60);
  expect(failuresOf(plan)).toEqual([]);
});
