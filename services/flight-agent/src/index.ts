import { briefOf, defineAgent } from "@tripmate/agent";
import { adviseJourney } from "./advise.ts";
import { planJourney } from "./journey.ts";
import { FLIGHT_TOOLS, research } from "./research.ts";

export const agent = defineAgent({
  node: "flight_agent",
  tools: FLIGHT_TOOLS,

  async run({ state, tools }) {
    const brief = briefOf(state);
    const journey = planJourney(brief, await research(brief, tools));
    return { findings: { ...state.findings, flight_agent: journey } };
  },

  async runWithModel({ state, tools, model }) {
    const brief = briefOf(state);
    const journey = await adviseJourney(brief, await research(brief, tools), model);
    return { findings: { ...state.findings, flight_agent: journey } };
  },
});
