import { AGENT_ORDER, type AgentName, type Brief, type RequirementKind } from "@tripmate/contracts";
import { allOf, isBooked } from "@tripmate/travel/requirements";
import type { Selection } from "@tripmate/understanding/statement";

export interface AgentChoice {
  agents: AgentName[];
  reasoning: string;
}

const LONGEST_REASONING = 500;

/** A model may write "Hotels" or "hotel-agent" for `hotel_agent`. */
function asAgentName(written: string): string {
  const name = written.trim().toLowerCase();
  return name.replace(/s?(?:[ _-]agent)?$/, "_agent");
}

/** AGENT_ORDER, without unknown names and repeats, and always with the itinerary agent. */
export function normaliseAgents(names: readonly string[]): AgentName[] {
  const wanted = new Set(names.map(asAgentName));
  return AGENT_ORDER.filter((agent) => agent === "itinerary_agent" || wanted.has(agent));
}

interface Verdict {
  agent: AgentName;
  label: string;
  runs: boolean;
  reason: string;
}

const COSTED_KINDS: RequirementKind[] = ["budget", "budget_excludes", "rooms", "hotel_class"];

const include = (reason: string) => ({ runs: true, reason });
const skip = (reason: string) => ({ runs: false, reason });

function verdictsOn(brief: Brief, wholeTrip: boolean): Verdict[] {
  const { requirements } = brief;
  const isTrip = brief.kind === "itinerary";
  const isAsked = (agent: AgentName) =>
    allOf(requirements, "section").some((one) => one.agent === agent);
  const onPart = (agent: AgentName, what: "flights" | "stays", needed: boolean) => {
    if (isBooked(requirements, what) && !needed) return skip("they are booked");
    if (isAsked(agent) || needed) return include("the request asks about them");
    return isTrip && wholeTrip
      ? include("a whole trip needs them")
      : skip("the request does not call for them");
  };
  const dated = isTrip && brief.month !== null;
  const whenUnasked = dated
    ? include("the request says when")
    : skip("it is not asked about and no trip is dated");
  const hasMoney =
    isAsked("budget_agent") ||
    requirements.some(
      (one) => COSTED_KINDS.includes(one.kind) || (one.kind === "cabin" && one.cabin !== "economy"),
    );
  return [
    { agent: "flight_agent", label: "Flights", ...onPart("flight_agent", "flights", false) },
    {
      agent: "hotel_agent",
      label: "Hotels",
      ...onPart("hotel_agent", "stays", brief.wishes.stays.length > 0),
    },
    {
      agent: "weather_agent",
      label: "Weather",
      ...(isAsked("weather_agent") ? include("it is asked about") : whenUnasked),
    },
    {
      agent: "budget_agent",
      label: "Budget",
      ...(hasMoney ? include("money comes up") : skip("money does not come up")),
    },
  ];
}

/** The agents that a brief's requirements call for. Without `wholeTrip`, only by name. */
export function agentsCalledFor(brief: Brief, wholeTrip = true): AgentName[] {
  const verdicts = brief.stops.length > 0 ? verdictsOn(brief, wholeTrip) : [];
  return verdicts.filter(({ runs }) => runs).map(({ agent }) => agent);
}

export function chooseByRules(brief: Brief, wholeTrip: boolean): AgentChoice {
  const verdicts = verdictsOn(brief, wholeTrip).map(
    ({ label, runs, reason }) => `${label} ${runs ? "included" : "skipped"}: ${reason}.`,
  );
  const noPlace = "There is no place to research, so only the itinerary agent runs, to answer.";
  return {
    agents: normaliseAgents(agentsCalledFor(brief, wholeTrip)),
    reasoning: brief.stops.length > 0 ? verdicts.join(" ") : noPlace,
  };
}

/**
 * The model's choice, and any agent without which a requirement could not be checked.
 * Selection fails open: a reply that could not be read runs every agent.
 */
export function chooseByModel(selection: Selection | null, brief: Brief): AgentChoice {
  if (!selection) {
    return {
      agents: [...AGENT_ORDER],
      reasoning: "The model's selection could not be read, so every agent runs.",
    };
  }
  const reasoning = selection.reasoning.trim().slice(0, LONGEST_REASONING);
  const needed = agentsCalledFor(brief, false).filter((agent) => agent !== "weather_agent");
  return {
    agents: normaliseAgents([...selection.agents, ...needed]),
    reasoning: reasoning || "The model gave no reason.",
  };
}

export function chosenByCaller(agents: readonly AgentName[]): AgentChoice {
  return { agents: normaliseAgents(agents), reasoning: "The request names the agents to run." };
}
