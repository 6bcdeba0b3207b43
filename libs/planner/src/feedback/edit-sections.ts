import type { AgentName } from "@tripmate/contracts";
import { findAll, pattern } from "@tripmate/travel/parse/text";
import type { Draft } from "./draft.ts";

const ASKS_FOR = "(?:add|include|show|check|what about)(?: me)?(?: (?:the|a|some))?";
const SECTION_NAME = "(?<section>flight|hotel|weather|forecast|budget|cost|price)s?";
const SUFFIX = "(?: (?:estimate|breakdown|forecast))?";
/** "Add a hotel near the station" asks for something else. */
const ENDS_THERE = "(?=$|[.,;!?]| (?:and|too|please|as well))";
const SECTION = pattern`\b${ASKS_FOR} ${SECTION_NAME}${SUFFIX}${ENDS_THERE}`;
const SECTION_AGENTS: Record<string, AgentName> = {
  flight: "flight_agent",
  hotel: "hotel_agent",
  weather: "weather_agent",
  forecast: "weather_agent",
};

/** "Add the weather" calls for an agent that did not run, which only a revision can do. */
export function editSections(draft: Draft, text: string): void {
  for (const request of findAll(text, SECTION)) {
    const agent = SECTION_AGENTS[request.groups["section"]?.toLowerCase() ?? ""] ?? "budget_agent";
    draft.understood.push(request);
    if (draft.state.selected_agents.includes(agent)) continue;
    if (draft.state.decision?.action === "revise") draft.needed.push(agent);
    else draft.problems.push(`"${request.text}" needs new research. Ask for it with revise.`);
  }
}
