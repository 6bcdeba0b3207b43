import { isDeepStrictEqual } from "node:util";
import type { AgentName, Brief, TripState } from "@tripmate/contracts";
import { hasPhrase } from "@tripmate/travel/parse/text";
import { normaliseAgents } from "../selection/agents.ts";
import type { Version } from "./changes.ts";

/** `stays` are the names of the draft's stays. */
type Inputs = (version: Version, stays: readonly string[]) => unknown;

const datesOf = ({ start_date, month }: Brief) => [start_date, month];
const notesOn = ({ wishes }: Brief, topic: RegExp) =>
  wishes.notes.filter((note) => topic.test(note));

/** What each agent's findings depend on. */
const DEPENDS_ON: [AgentName, Inputs][] = [
  [
    "flight_agent",
    ({ brief }) => [brief.origin, brief.stops, notesOn(brief, /fl[iy]|airline|train|layover/i)],
  ],
  [
    "hotel_agent",
    ({ brief, trip_constraints }, stays) => [
      brief.stops,
      brief.travellers,
      brief.style,
      brief.business,
      brief.wishes.stays,
      stays.filter((name) => brief.wishes.avoid.some((avoided) => hasPhrase(name, avoided))),
      trip_constraints.budget?.scope === "per_night" && trip_constraints.budget,
      notesOn(brief, /hotel|stay|room|hostel|area|neighbou?rhood/i),
    ],
  ],
  ["weather_agent", ({ brief }) => [brief.stops, datesOf(brief)]],
  [
    "budget_agent",
    ({ brief, trip_constraints }) => [
      brief.origin,
      brief.stops,
      brief.travellers,
      brief.style,
      brief.currency,
      trip_constraints.budget,
    ],
  ],
];

/** What calls for an agent that has not run, as it would in a first request. */
const CALLED_BY: [AgentName, Inputs][] = [
  ["flight_agent", ({ brief }) => [brief.kind, brief.origin]],
  ["hotel_agent", ({ brief }) => [brief.kind, brief.wishes.stays.map(({ name }) => name)]],
  ["weather_agent", ({ brief }) => (brief.kind === "itinerary" ? datesOf(brief) : [null, null])],
  [
    "budget_agent",
    ({ brief, trip_constraints }) => (brief.stops.length > 0 ? trip_constraints.budget : null),
  ],
];

/** The agents to run again or for the first time. The itinerary agent is always among them. */
export function affectedAgents(
  before: Version,
  after: Version,
  { selected_agents: selected, plan }: TripState,
  needed: readonly AgentName[],
): AgentName[] {
  const stays = (plan?.stays ?? []).map(({ name }) => name);
  const differing = (table: [AgentName, Inputs][]) =>
    table
      .filter(([, inputs]) => !isDeepStrictEqual(inputs(before, stays), inputs(after, stays)))
      .map(([agent]) => agent);
  const stale = differing(DEPENDS_ON).filter((agent) => selected.includes(agent));
  const fresh = differing(CALLED_BY).filter((agent) => !selected.includes(agent));
  return normaliseAgents([...stale, ...fresh, ...needed]);
}
