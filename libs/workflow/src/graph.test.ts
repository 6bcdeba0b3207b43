import { AGENT_ORDER } from "@tripmate/contracts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tripGraph } from "./graph.ts";

const agents = AGENT_ORDER.map((name) => ({ name }));
const next = (node, state) => tripGraph.nodes[node].next(state);

test("a draft visits its agents once each, in AGENT_ORDER, and then the approver", () => {
  const property = fc.property(fc.array(fc.constantFrom(...AGENT_ORDER)), (chosen) => {
    const state = { guardrail: { allowed: true }, agents, agents_to_run: chosen };
    const visited = [tripGraph.start];
    while (visited.at(-1) !== "human_approval") visited.push(next(visited.at(-1), state));
    expect(visited.slice(1, -1)).toEqual(AGENT_ORDER.filter((agent) => chosen.includes(agent)));
  });
  fc.assert(property, { seed: 4 });
});

test.each([null, { allowed: false }])("a guardrail of %j lets no agent run", (guardrail) => {
  expect(next("supervisor_agent", { guardrail, agents_to_run: AGENT_ORDER })).toEqual({
    end: "blocked",
  });
});

test("a question parks the run unless the guard refuses, and its answer goes to the supervisor", () => {
  const state = { question: { text: "Where to?", options: [] }, agents_to_run: [] };
  expect(next("supervisor_agent", { ...state, guardrail: { allowed: true } })).toBe("human_input");
  expect(next("supervisor_agent", { ...state, guardrail: { allowed: false } })).toEqual({
    end: "blocked",
  });
  expect(next("human_input", state)).toBe("supervisor_agent");
});

test.each([
  ["approve", "final_agent"],
  ["amend", "final_agent"],
  ["revise", "supervisor_agent"],
])("%s leads to %s", (action, node) => {
  expect(next("human_approval", { decision: { action } })).toBe(node);
});

test("the final agent completes the run only by delivering a plan", () => {
  expect(next("final_agent", { final_response: "# Lisbon" })).toEqual({ end: "completed" });
  expect(next("final_agent", { final_response: null })).toBe("human_approval");
});
