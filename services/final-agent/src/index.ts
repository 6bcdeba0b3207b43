import { type AgentInput, defineAgent } from "@tripmate/agent";
import type { Plan, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import { BRIEF_TOOLS } from "@tripmate/planner/brief/brief";
import { AMEND_TOOLS, amendPlan, missingFindings } from "@tripmate/planner/compose/amend";
import { tripOf } from "@tripmate/planner/compose/trip";
import { reviseTrip } from "@tripmate/planner/revision/index";
import { Failure } from "@tripmate/platform";
import { renderMarkdown } from "@tripmate/travel/render/markdown";
import { listed } from "@tripmate/travel/render/text";
import { reasonsToLookAgain } from "./second-look.ts";

const TOOLS = [...new Set([...BRIEF_TOOLS, ...AMEND_TOOLS])];

type Input = AgentInput<(typeof TOOLS)[number]> & { model?: Model };

async function amend({ state, tools, model }: Input, draft: Plan): Promise<Partial<TripState>> {
  const feedback = await reviseTrip({ state, tools, model });
  if (feedback.outcome !== "applied") return { notice: feedback.notice };

  const { brief, trip_constraints, changes, quotes } = feedback;
  const after = tripOf({ ...state, brief, trip_constraints });
  const amendment = { before: tripOf(state), after, draft, changes };
  const missing = missingFindings(amendment);
  if (missing.length > 0) {
    const needs = `That change needs ${listed(missing)}, which an amendment cannot get.`;
    return { notice: `${needs} The draft is unchanged: use revise with the same feedback.` };
  }

  const { plan, findings } = await amendPlan(amendment, tools, model);
  const amended = { plan, findings, brief, trip_constraints };
  const reasons = reasonsToLookAgain(
    { plan: draft, brief: feedback.before.brief },
    { plan, brief },
    quotes,
  );
  return reasons.length > 0
    ? { ...amended, notice: `The amended plan needs another look. ${reasons.join(" ")}` }
    : { ...amended, final_response: renderMarkdown(plan) };
}

async function deliver(input: Input): Promise<Partial<TripState>> {
  const { plan, decision } = input.state;
  if (!plan) {
    throw new Failure("missing_draft", "The run has no draft to deliver.", { kind: "give_up" });
  }
  if (decision?.action === "amend") return amend(input, plan);
  return { final_response: renderMarkdown(plan) };
}

/** Delivers what was approved, untouched, or applies an amendment first. */
export const agent = defineAgent({
  node: "final_agent",
  tools: TOOLS,
  run: deliver,
  runWithModel: deliver,
});
