import { lineUp } from "@tripmate/agent";
import type { Requirement, TripState } from "@tripmate/contracts";
import { buildBrief } from "@tripmate/understanding/brief/brief";
import { chooseByModel, chooseByRules } from "./selection.ts";
import { applyStatements } from "@tripmate/understanding/apply/index";
import { readFields } from "@tripmate/understanding/fields/index";
import { understand } from "@tripmate/understanding/understand";
import { guardRequest } from "./guard-request.ts";
import type { SupervisorInput } from "./input.ts";
import { blocked, proceed } from "./outcome.ts";

async function withFields(requirements: Requirement[], { state, tools }: SupervisorInput) {
  const { trip, today } = state.request;
  if (!trip) return requirements;
  // A list in `trip` takes the place of what was read, as every other field does.
  const kept = requirements.filter(({ kind }) => !(trip.preferences && kind === "interest"));
  const setting = { today, requirements: kept, draft: null };
  return applyStatements(await readFields(trip, setting, tools), "trip", setting);
}

/** Guards a new request, reads it, and chooses the agents. */
export async function openRun(input: SupervisorInput): Promise<Partial<TripState>> {
  const { state, tools, model, roster } = input;
  const { query, today, policy } = state.request;
  const planner = model ? "model" : "rules";
  const guardrail = await guardRequest(input);
  if (!guardrail.allowed) return { planner, ...blocked(guardrail) };

  const outside_agents = await roster.readOutside();
  const team = lineUp(roster.builtIn, outside_agents);
  const setting = { today, agents: team, requirements: [], draft: null };
  const read = query ? await understand({ text: query, source: "request" }, setting, input) : null;
  const requirements = await withFields(read?.requirements ?? [], input);
  const asked = {
    requirements,
    today,
    policy,
    wants_trip: read?.wantsTrip ?? true,
    language: read?.language ?? "en",
  };
  const brief = await buildBrief(asked, null, tools);
  const choice =
    model && read
      ? chooseByModel(team, brief, read.selection)
      : chooseByRules(team, brief, read?.wholeTrip ?? true);
  return { planner, guardrail, outside_agents, ...(await proceed({ team, brief, choice }, input)) };
}
