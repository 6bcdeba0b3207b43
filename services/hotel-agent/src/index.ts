import { briefOf, defineAgent } from "@tripmate/agent";
import { pickStays } from "./pick.ts";
import { HOTEL_TOOLS, research } from "./research.ts";
import { shortlist } from "./shortlist.ts";

export const agent = defineAgent({
  node: "hotel_agent",
  tools: HOTEL_TOOLS,

  async run({ state, tools }) {
    const brief = briefOf(state);
    const stays = shortlist(await research(brief, tools), brief.wishes);
    return { findings: { ...state.findings, hotel_agent: stays } };
  },

  async runWithModel({ state, tools, model }) {
    const brief = briefOf(state);
    const found = await research(brief, tools);
    const picked = await pickStays(brief, found.stops, model);
    return { findings: { ...state.findings, hotel_agent: shortlist(found, brief.wishes, picked) } };
  },
});
