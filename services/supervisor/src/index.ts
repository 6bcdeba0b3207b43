import { defineAgent } from "@tripmate/agent";
import { BRIEF_TOOLS } from "@tripmate/planner/brief/brief";
import type { SupervisorInput } from "./input.ts";
import { openRun } from "./open-run.ts";
import { revise } from "./revise.ts";

function supervise(input: SupervisorInput) {
  return input.state.decision?.action === "revise" ? revise(input) : openRun(input);
}

export const agent = defineAgent({
  node: "supervisor_agent",
  tools: BRIEF_TOOLS,
  run: supervise,
  runWithModel: supervise,
});
