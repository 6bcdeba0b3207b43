import type { Plan, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";
import { composeAnswer } from "./answer/index.ts";
import { ANSWER_TOOLS } from "./answer/part.ts";
import { composeByModel } from "./by-model.ts";
import { composeByRules } from "./by-rules.ts";
import { listChanges } from "./changes.ts";
import { research } from "./research.ts";
import { tripOf } from "./trip.ts";

export const DRAFT_TOOLS = [...ANSWER_TOOLS, "get_holidays"] as const;

interface DraftInput {
  state: TripState;
  tools: Tools<(typeof DRAFT_TOOLS)[number]>;
  model?: Model;
}

export type Drafted = { plan: Plan } & Pick<TripState, "findings">;

async function compose({ state, tools, model }: DraftInput): Promise<Drafted> {
  const asked = tripOf(state);
  if (asked.brief.kind === "answer") {
    const { itinerary_agent, ...findings } = state.findings;
    return { plan: await composeAnswer({ ...asked, findings }, tools, model), findings };
  }
  const found = await research(asked, tools);
  const trip = { ...asked, findings: { ...state.findings, itinerary_agent: found } };
  if (!model) return { plan: composeByRules(trip), findings: trip.findings };
  const { plan, prose } = await composeByModel(trip, model);
  return { plan, findings: { ...trip.findings, itinerary_agent: { ...found, prose } } };
}

/** Researches, composes and checks a draft. A revised one lists what has changed. */
export async function draftPlan(input: DraftInput): Promise<Drafted> {
  const { plan, findings } = await compose(input);
  const { changes: asked, plan: previous } = input.state;
  const changes = previous ? listChanges(asked, previous, plan) : asked;
  return { plan: { ...plan, changes }, findings };
}
