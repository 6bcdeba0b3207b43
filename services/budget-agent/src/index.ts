import { defineAgent } from "@tripmate/agent";
import { PRICE_TOOLS, priceTrip } from "@tripmate/planner/compose/prices";
import { tripOf } from "@tripmate/planner/compose/trip";

/** Finds unit prices and says whether the limit can be met. Sums need no model. */
export const agent = defineAgent({
  node: "budget_agent",
  tools: PRICE_TOOLS,
  async run({ state, tools }) {
    const budget_agent = await priceTrip(tripOf(state), tools);
    return { findings: { ...state.findings, budget_agent } };
  },
});
