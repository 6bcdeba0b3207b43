// How a step of the supervisor can end before there is a draft.
import type { Specialist } from "@tripmate/agent";
import type { Brief, Guardrail, TripState } from "@tripmate/contracts";
import { chosenByCaller, heldToPolicy, type AgentChoice } from "./selection.ts";
import { constraintsOf } from "@tripmate/reading/constraints";
import { refusalFor } from "@tripmate/understanding/guard/index";
import type { SupervisorInput } from "./input.ts";
import { questionAbout } from "./question.ts";

const MOST_QUESTIONS = 2;

export function blocked(guardrail: Guardrail): Partial<TripState> {
  return {
    guardrail,
    question: null,
    selected_agents: [],
    agents_to_run: [],
    final_response: refusalFor(guardrail),
  };
}

/** Hands the brief to the agents, unless the submitter may be asked about it and should be. */
export async function proceed(
  { team, brief, choice }: { team: Specialist[]; brief: Brief; choice: AgentChoice },
  { state, tools }: SupervisorInput,
): Promise<Partial<TripState>> {
  const { request, answers } = state;
  const wanted = request.agents ? chosenByCaller(team, request.agents) : choice;
  const { agents, reasoning } = heldToPolicy(team, brief, wanted);
  const mayAsk = request.clarify === true && answers.length < MOST_QUESTIONS;
  const question = mayAsk ? await questionAbout(brief, request, tools) : null;
  return {
    agents: team.map(({ name, title }) => ({ name, title })),
    selected_agents: agents,
    supervisor_reasoning: reasoning,
    trip_constraints: constraintsOf(brief.requirements),
    brief,
    question,
    agents_to_run: question ? [] : agents,
  };
}
