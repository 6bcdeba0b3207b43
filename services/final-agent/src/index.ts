import { AMEND_TOOLS, defineWorker, teamOf, type WorkInput } from "@tripmate/agent";
import type { Plan, TripState } from "@tripmate/contracts";
import { BRIEF_TOOLS } from "@tripmate/understanding/brief/brief";
import { amendPlan, missingFindings } from "./amend.ts";
import { tripOf } from "@tripmate/itinerary/trip";
import { reviseTrip } from "@tripmate/understanding/revision/index";
import { Failure } from "@tripmate/platform";
import { listed } from "@tripmate/travel/render/text";
import { changedSincePreview, previewOf } from "./preview.ts";
import { reasonsToLookAgain } from "./second-look.ts";
import { afterAmendment, askAgain, deliverIfApproved } from "./stages.ts";

const TOOLS = [...new Set([...BRIEF_TOOLS, ...AMEND_TOOLS])];

type Input = WorkInput<(typeof TOOLS)[number]>;

async function amend(input: Input, draft: Plan): Promise<Partial<TripState>> {
  const { state, tools, model } = input;
  const team = teamOf(input);
  const feedback = await reviseTrip({ state, tools, model, agents: team });
  if (feedback.outcome !== "applied") return askAgain(state, feedback.notice);

  const { brief, trip_constraints, changes, quotes } = feedback;
  const after = tripOf({ ...state, brief, trip_constraints }, team);
  const amendment = { before: tripOf(state, team), after, draft, team, changes };
  const missing = missingFindings(amendment);
  if (missing.length > 0) {
    const needs = `That change needs ${listed(missing)}, which an amendment cannot get.`;
    const advice =
      state.may_revise === false
        ? "The draft is unchanged, and cannot be revised. For that change, ask for the trip anew."
        : "The draft is unchanged: use revise with the same feedback.";
    return askAgain(state, `${needs} ${advice}`);
  }

  const { plan, findings } = await amendPlan(amendment, tools, model);
  const amended = { plan, findings, brief, trip_constraints };
  const reasons = reasonsToLookAgain(
    { plan: draft, brief: feedback.before.brief },
    { plan, brief },
    quotes,
  );
  const unseen = changedSincePreview(state, plan);
  return { ...amended, ...afterAmendment(state, draft, plan, [...unseen, ...reasons]) };
}

function draftOf({ plan }: TripState): Plan {
  if (plan) return plan;
  throw new Failure("missing_draft", "The run has no draft to deliver.", { kind: "give_up" });
}

async function deliver(input: Input): Promise<Partial<TripState>> {
  const { state } = input;
  if (state.decision?.action === "amend") return amend(input, draftOf(state));
  return deliverIfApproved(state, draftOf(state));
}

/** Delivers what was approved, untouched, or applies an amendment first. */
export const agent = defineWorker({
  name: "final_agent",
  tools: TOOLS,
  usesModel: true,
  work: deliver,
  preview: async (input) => previewOf(input.state, draftOf(input.state), await deliver(input)),
});
