import { AGENT_ORDER } from "@tripmate/contracts";
import { expect, test } from "vitest";
import { stagesOf } from "./stages.ts";

const agents = AGENT_ORDER.map((name) => ({ name }));
const selected_agents = ["hotel_agent", "itinerary_agent"];
const FIRST_DRAFT = ["supervisor_agent", "hotel_agent", "itinerary_agent", "human_approval"];

/** In order: supervisor, flight, hotel, weather, budget, itinerary, approval, final. */
function statesAfter(done, [name, stepStatus], status) {
  const steps = [
    ...done.map((name) => ({ name, status: "completed" })),
    { name, status: stepStatus },
  ];
  return stagesOf({ steps, status, agents, selected_agents })
    .map(({ state }) => state)
    .join(" ");
}

test("nothing is skipped before the supervisor has chosen", () => {
  const stages = stagesOf({ steps: [], status: "queued", agents: [], selected_agents: [] });
  expect(new Set(stages.map(({ state }) => state))).toEqual(new Set(["pending"]));
});

test("a failure leaves later steps unreached, and skipped ones skipped", () => {
  expect(statesAfter(["supervisor_agent"], ["hotel_agent", "failed"], "failed")).toBe(
    "completed skipped failed skipped skipped unreached unreached unreached",
  );
});

test("a revision keeps the agents that it passes over, and needs approval again", () => {
  const done = [...FIRST_DRAFT, "supervisor_agent"];
  expect(statesAfter(done, ["itinerary_agent", "running"], "running")).toBe(
    "completed skipped kept skipped skipped running pending pending",
  );
});

test("an amendment that comes back has the final plan still to come", () => {
  const done = [...FIRST_DRAFT, "final_agent"];
  expect(statesAfter(done, ["human_approval", "waiting"], "awaiting_approval")).toBe(
    "completed skipped completed skipped skipped completed waiting pending",
  );
});

test("a question is a stage while it is open, and none once the supervisor has gone on", () => {
  expect(statesAfter(["supervisor_agent"], ["human_input", "waiting"], "awaiting_input")).toBe(
    "completed waiting skipped pending skipped skipped pending pending pending",
  );
  const done = ["supervisor_agent", "human_input", "supervisor_agent"];
  expect(statesAfter(done, ["hotel_agent", "running"], "running")).toBe(
    "completed skipped running skipped skipped pending pending pending",
  );
});
