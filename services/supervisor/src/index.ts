import { defineWorker } from "@tripmate/agent";
import { SUPERVISOR_TOOLS, type SupervisorInput } from "./input.ts";
import { openRun } from "./open-run.ts";
import { revise } from "./revise.ts";
import { takeAnswer } from "./take-answer.ts";

function supervise(input: SupervisorInput) {
  const { decision, question } = input.state;
  if (decision?.action === "revise") return revise(input);
  return question ? takeAnswer(input, question) : openRun(input);
}

export const agent = defineWorker({
  name: "supervisor_agent",
  tools: SUPERVISOR_TOOLS,
  usesModel: true,
  work: supervise,
});
