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

test.each([
  ["8,000 characters", "Plan 7 days in Japan from Delhi for two.".padEnd(8000, RAMBLING), 7],
  ["the longest trip", "60 days in Italy, France, Spain, Japan and Thailand from London", 60],
])("plans from %s within a 4k context", async (_, query, days) => {
  const before = model.requests.length;
  const run = await fleet.client.wait((await fleet.client.submit({ query })).id);

  expect(run).toMatchObject({ status: "awaiting_approval", planner: "model", error: null });
  expect(run.plan.days).toHaveLength(days);
  expect(run.plan.checks.filter(({ passed }) => !passed)).toEqual([]);
  for (const { body } of model.requests.slice(before)) {
    const prompt = body.messages.map(({ content }) => content).join("");
    expect(estimateTokens(prompt) + body.max_tokens).toBeLessThanOrEqual(CONTEXT_TOKENS);
  }
});
