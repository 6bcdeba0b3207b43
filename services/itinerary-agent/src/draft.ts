import { teamOf, type WorkInput } from "@tripmate/agent";
import type { Plan, TripState } from "@tripmate/contracts";
import { composeAnswer } from "./answer/index.ts";
import { ANSWER_TOOLS } from "./answer/part.ts";
import { composeByModel } from "@tripmate/itinerary/by-model";
import { composeByRules } from "@tripmate/itinerary/by-rules";
import { changedParts } from "@tripmate/itinerary/changed-parts";
import { listChanges } from "@tripmate/itinerary/changes";
import { redraw, type Redrawn } from "@tripmate/itinerary/redraw";
import { research } from "./research.ts";
import { stopNames, tripOf } from "@tripmate/itinerary/trip";

export const DRAFT_TOOLS = [...ANSWER_TOOLS, "get_holidays", "place_offers"] as const;

type DraftInput = WorkInput<(typeof DRAFT_TOOLS)[number]>;

type Drafted = { plan: Plan } & Pick<TripState, "findings">;

async function compose(input: DraftInput): Promise<Drafted> {
  const { state, tools, model } = input;
  const asked = tripOf(state, teamOf(input));
  if (asked.brief.kind === "answer") {
    const { itinerary_agent, ...findings } = state.findings;
    return { plan: await composeAnswer({ ...asked, findings }, tools, model), findings };
  }
  const before = state.revised_from && tripOf({ ...state, ...state.revised_from }, asked.team);
  const sharesAStop = before && stopNames(before).some((name) => stopNames(asked).includes(name));
  const draft = sharesAStop && state.plan?.kind === "itinerary" ? state.plan : null;
  const planned = draft?.days.flatMap(({ activities }) => activities).map(({ name }) => name);
  const found = await research(asked, tools, planned);
  const written = draft && state.findings.itinerary_agent?.prose;
  const trip = {
    ...asked,
    findings: {
      ...state.findings,
      itinerary_agent: { ...found, ...(written && { prose: written }) },
    },
  };

  const afresh = (): Promise<Redrawn> | Redrawn =>
    model ? composeByModel(trip, model) : { plan: composeByRules(trip) };
  const { plan, prose } = await (before && draft
    ? redraw({ before, after: trip, draft }, model)
    : afresh());
  return {
    plan,
    findings: { ...trip.findings, itinerary_agent: { ...found, ...(prose && { prose }) } },
  };
}

/** Researches, composes and checks a draft. A revised one lists what has changed. */
export async function draftPlan(input: DraftInput): Promise<Drafted & { revised_from: null }> {
  const { plan, findings } = await compose(input);
  const { changes: asked, plan: previous } = input.state;
  const news = previous
    ? { changes: listChanges(asked, previous, plan), changed: changedParts(previous, plan) }
    : { changes: asked };
  return { plan: { ...plan, ...news }, findings, revised_from: null };
}
