import type { TripState } from "@tripmate/contracts";
import { buildBrief } from "@tripmate/planner/brief/brief";
import { refusalFor } from "@tripmate/planner/guard/index";
import { constraintsOf } from "@tripmate/planner/reading/reading";
import { readRequest } from "@tripmate/planner/reading/request";
import { chooseByModel, chooseByRules, chosenByCaller } from "@tripmate/planner/selection/agents";
import { readIntent } from "@tripmate/planner/selection/intent";
import { guardRequest } from "./guard-request.ts";
import type { SupervisorInput } from "./input.ts";

/** Guards a new request, reads it, and chooses the agents. A refusal touches no tool. */
export async function openRun(input: SupervisorInput): Promise<Partial<TripState>> {
  const { state, tools, model } = input;
  const { request } = state;
  const planner = model ? "model" : "rules";
  const guardrail = await guardRequest(input);
  if (!guardrail.allowed) {
    return {
      planner,
      guardrail,
      selected_agents: [],
      pass: [],
      final_response: refusalFor(guardrail),
    };
  }

  const { reading, selection } = await readRequest(request, tools, model);
  const intent = readIntent(request.query, reading);
  // The rules for intent know only English.
  const wantsItinerary =
    selection && reading.language !== "en" ? selection.kind === "itinerary" : intent.wantsItinerary;
  const brief = await buildBrief(reading, { query: request.query, wantsItinerary }, tools);

  const chosen =
    model && request.query ? chooseByModel(selection) : chooseByRules(intent, reading, brief);
  const { agents, reasoning } = request.agents ? chosenByCaller(request.agents) : chosen;
  return {
    planner,
    guardrail,
    selected_agents: agents,
    supervisor_reasoning: reasoning,
    trip_constraints: constraintsOf(reading),
    brief,
    pass: agents,
  };
}
