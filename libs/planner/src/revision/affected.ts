import { isDeepStrictEqual } from "node:util";
import type { AgentName, Brief, RequirementKind, TripState } from "@tripmate/contracts";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { allOf } from "@tripmate/travel/requirements";
import { agentsCalledFor, normaliseAgents } from "../selection/agents.ts";
import type { Version } from "./changes.ts";

/** `stays` are the names of the draft's stays. */
type Inputs = (brief: Brief, stays: readonly string[]) => unknown;

const ofKinds = ({ requirements }: Brief, ...kinds: RequirementKind[]) =>
  requirements.filter(({ kind }) => kinds.includes(kind));
const wishesAbout = ({ requirements }: Brief, concern: string) =>
  allOf(requirements, "wish").filter(({ about }) => about === concern);

/** What each agent's findings depend on. */
const DEPENDS_ON: [AgentName, Inputs][] = [
  [
    "flight_agent",
    (brief) => [
      brief.origin,
      brief.stops,
      ofKinds(brief, "mode", "cabin"),
      wishesAbout(brief, "journey"),
    ],
  ],
  [
    "hotel_agent",
    (brief, stays) => [
      brief.stops,
      brief.travellers,
      brief.style,
      brief.business,
      brief.wishes.stays,
      brief.nightly_limit,
      stays.filter((name) => brief.wishes.avoid.some((avoided) => hasPhrase(name, avoided))),
      ofKinds(brief, "hotel_class", "need"),
      wishesAbout(brief, "stay"),
    ],
  ],
  ["weather_agent", ({ stops, start_date, month }) => [stops, start_date, month]],
  [
    "budget_agent",
    (brief) => [
      brief.origin,
      brief.stops,
      brief.travellers,
      brief.style,
      brief.currency,
      ofKinds(
        brief,
        "budget",
        "budget_excludes",
        "booked",
        "rooms",
        "hotel_class",
        "cabin",
        "mode",
      ),
    ],
  ],
];

/** The agents to run again or for the first time. The itinerary agent is always among them. */
export function affectedAgents(
  before: Version,
  after: Version,
  { selected_agents: selected, plan }: TripState,
): AgentName[] {
  const stays = (plan?.stays ?? []).map(({ name }) => name);
  const stale = DEPENDS_ON.filter(([agent]) => selected.includes(agent))
    .filter(
      ([, inputs]) => !isDeepStrictEqual(inputs(before.brief, stays), inputs(after.brief, stays)),
    )
    .map(([agent]) => agent);
  const calledBefore = agentsCalledFor(before.brief);
  const fresh = agentsCalledFor(after.brief).filter(
    (agent) => !selected.includes(agent) && !calledBefore.includes(agent),
  );
  return normaliseAgents([...stale, ...fresh]);
}
