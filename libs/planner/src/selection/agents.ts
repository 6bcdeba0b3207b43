import { AGENT_ORDER, type AgentName, type Brief } from "@tripmate/contracts";
import type { ModelSelection } from "../reading/model-question.ts";
import type { Reading } from "../reading/reading.ts";
import type { Intent, Stance } from "./intent.ts";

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
  runs: boolean;
  reason: string;
}

const include = (reason: string): Verdict => ({ runs: true, reason });
const skip = (reason: string): Verdict => ({ runs: false, reason });

function verdictOnPart(stance: Stance, wholeTrip: boolean): Verdict {
  if (stance === "declined") return skip("the request rules them out");
  if (stance === "asked") return include("the request asks about them");
  return wholeTrip
    ? include("a whole trip needs them")
    : skip("the request does not call for them");
}

function verdictOnWeather(intent: Intent, reading: Reading): Verdict {
  if (intent.weather) return include("it is asked about");
  const dated = (reading.start_date ?? reading.end_date ?? reading.month) !== null;
  if (dated && intent.wantsItinerary) return include("the request says when");
  return skip(dated ? "it is not asked about" : "it is not asked about and no dates are given");
}

function verdictOnBudget(intent: Intent, reading: Reading): Verdict {
  const money = intent.money || reading.budget !== null;
  return money ? include("money comes up") : skip("money does not come up");
}

export function chooseByRules(intent: Intent, reading: Reading, brief: Brief): AgentChoice {
  if (brief.stops.length === 0) {
    return {
      agents: ["itinerary_agent"],
      reasoning: "There is no place to research, so only the itinerary agent runs, to answer.",
    };
  }
  const wholeTrip = intent.wholeTrip && brief.kind === "itinerary";
  const verdicts = [
    { agent: "flight_agent", label: "Flights", ...verdictOnPart(intent.flights, wholeTrip) },
    { agent: "hotel_agent", label: "Hotels", ...verdictOnPart(intent.hotels, wholeTrip) },
    { agent: "weather_agent", label: "Weather", ...verdictOnWeather(intent, reading) },
    { agent: "budget_agent", label: "Budget", ...verdictOnBudget(intent, reading) },
  ];
  return {
    agents: normaliseAgents(verdicts.filter(({ runs }) => runs).map(({ agent }) => agent)),
    reasoning: verdicts
      .map(({ label, runs, reason }) => `${label} ${runs ? "included" : "skipped"}: ${reason}.`)
      .join(" "),
  };
}

/** Selection fails open: a reply that could not be read runs every agent. */
export function chooseByModel(selection: ModelSelection | null): AgentChoice {
  if (!selection) {
    return {
      agents: [...AGENT_ORDER],
      reasoning: "The model's selection could not be read, so every agent runs.",
    };
  }
  const reasoning = selection.reasoning.trim().slice(0, LONGEST_REASONING);
  return {
    agents: normaliseAgents(selection.selected_agents),
    reasoning: reasoning || "The model gave no reason.",
  };
}

export function chosenByCaller(agents: readonly AgentName[]): AgentChoice {
  return { agents: normaliseAgents(agents), reasoning: "The request names the agents to run." };
}
