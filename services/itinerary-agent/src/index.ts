import { defineAgent } from "@tripmate/agent";
import { DRAFT_TOOLS, draftPlan } from "@tripmate/planner/compose/draft";

/** Turns the other agents' findings into the checked draft that goes to the approver. */
export const agent = defineAgent({
  node: "itinerary_agent",
  tools: DRAFT_TOOLS,
  run: draftPlan,
  runWithModel: draftPlan,
});
