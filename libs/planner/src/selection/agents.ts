import { AGENT_ORDER, type AgentName, type Brief } from "@tripmate/contracts";
import type { ModelSelection } from "../reading/model-question.ts";
import type { Reading } from "../reading/reading.ts";
import type { Intent } from "./intent.ts";

export interface AgentChoice {
  agents: AgentName[];
  reasoning: string;
}

const LONGEST_REASONING = 500;

/** AGENT_ORDER, without unknown names and repeats, and always with the itinerary agent. */
export function normaliseAgents(names: readonly string[]): AgentName[] {
  const wanted = new Set(
    names.map((name) =>
      name
        .trim()
        .toLowerCase()
        .replace(/s?(?:[ _-]agent)?$/, "_agent"),
    ),
  );
  return AGENT_ORDER.filter((agent) => agent === "itinerary_agent" || wanted.has(agent));
}

type Verdict = [runs: boolean, reason: string];

function verdictOnPart(stance: Intent["flights"], wholeTrip: boolean): Verdict {
  if (stance === "declined") return [false, "the request rules them out"];
  if (stance === "asked") return [true, "the request asks about them"];
  return wholeTrip
    ? [true, "a whole trip needs them"]
    : [false, "the request does not call for them"];
}

function verdictOnWeather(intent: Intent, reading: Reading): Verdict {
  if (intent.weather) return [true, "it is asked about"];
  const dated = (reading.start_date ?? reading.end_date ?? reading.month) !== null;
  if (dated && intent.wantsItinerary) return [true, "the request says when"];
  return [false, dated ? "it is not asked about" : "it is not asked about and no dates are given"];
}

export function chooseByRules(intent: Intent, reading: Reading, brief: Brief): AgentChoice {
  if (brief.stops.length === 0) {
    return {
      agents: ["itinerary_agent"],
      reasoning: "There is no place to research, so only the itinerary agent runs, to answer.",
    };
  }
  const wholeTrip = intent.wholeTrip && brief.kind === "itinerary";
  const money = intent.money || reading.budget !== null;
  const verdicts: [AgentName, string, Verdict][] = [
    ["flight_agent", "Flights", verdictOnPart(intent.flights, wholeTrip)],
    ["hotel_agent", "Hotels", verdictOnPart(intent.hotels, wholeTrip)],
    ["weather_agent", "Weather", verdictOnWeather(intent, reading)],
    [
      "budget_agent",
      "Budget",
      money ? [true, "money comes up"] : [false, "money does not come up"],
    ],
  ];
  return {
    agents: normaliseAgents(verdicts.filter(([, , [runs]]) => runs).map(([agent]) => agent)),
    reasoning: verdicts
      .map(([, label, [runs, reason]]) => `${label} ${runs ? "included" : "skipped"}: ${reason}.`)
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
