// Chooses agents by what each of them declares. The itinerary agent, last in a team, always runs.
import type { Demand, Specialist } from "@tripmate/agent";
import type { Brief } from "@tripmate/contracts";
import type { Selection } from "@tripmate/reading/statement";
import { listed } from "@tripmate/travel/render/text";
import { allOf } from "@tripmate/travel/requirements";

type Team = readonly Specialist[];

export interface AgentChoice {
  agents: string[];
  reasoning: string;
}

const LONGEST_REASONING = 500;

/** A model may write "Hotels" or "hotel-agent" for `hotel_agent`. */
function stemOf(written: string): string {
  const name = written.trim().toLowerCase().replaceAll(/[ -]/g, "_");
  return name.replace(/s?(?:_agent)?$/, "");
}

/** In running order, without unknown names and repeats. */
export function inRunningOrder(team: Team, names: readonly string[]): string[] {
  const order = team.map(({ name }) => name);
  const meant = names.map((name) =>
    order.includes(name) ? name : order.find((known) => stemOf(known) === stemOf(name)),
  );
  return order.filter((name) => name === order.at(-1) || meant.includes(name));
}

/** With no place there is nothing to research. */
function demandsOf(team: Team, brief: Brief, wholeTrip: boolean): (Demand & Specialist)[] {
  if (brief.stops.length === 0) return [];
  const asked = allOf(brief.requirements, "section").map(({ agent }) => agent);
  const occasion = { brief, wholeTrip: wholeTrip && brief.kind === "itinerary" };
  return team.slice(0, -1).map((agent) => ({
    ...agent,
    ...agent.when({ ...occasion, asked: asked.includes(agent.name) }),
  }));
}

export function agentsCalledFor(team: Team, brief: Brief, wholeTrip = true): string[] {
  const demands = demandsOf(team, brief, wholeTrip);
  return demands.filter(({ level }) => level !== "none").map(({ name }) => name);
}

export function chooseByRules(team: Team, brief: Brief, wholeTrip: boolean): AgentChoice {
  const reasons = demandsOf(team, brief, wholeTrip).map(
    ({ title, level, reason }) =>
      `${title} ${level === "none" ? "skipped" : "researched"}: ${reason}.`,
  );
  const noPlace = "There is no place to research, so only the itinerary agent runs, to answer.";
  return {
    agents: inRunningOrder(team, agentsCalledFor(team, brief, wholeTrip)),
    reasoning: reasons.join(" ") || noPlace,
  };
}

/**
 * The model's choice, and any agent without which a requirement could not be checked.
 * Selection fails open: a reply that could not be read runs every agent.
 */
export function chooseByModel(team: Team, brief: Brief, selection: Selection | null): AgentChoice {
  if (!selection) {
    return {
      agents: team.map(({ name }) => name),
      reasoning: "The model's selection could not be read, so every agent runs.",
    };
  }
  const reasoning = selection.reasoning.trim().slice(0, LONGEST_REASONING);
  const needed = demandsOf(team, brief, true).filter(({ level }) => level === "required");
  return {
    agents: inRunningOrder(team, [...selection.agents, ...needed.map(({ name }) => name)]),
    reasoning: reasoning || "The model gave no reason.",
  };
}

const COSTING_AGENTS = ["flight_agent", "hotel_agent", "budget_agent"];

/** Those that a policy needs to cost a trip, and that are not among `chosen`. */
export function agentsOwedToPolicy(team: Team, brief: Brief, chosen: readonly string[]): string[] {
  if (!brief.policy || brief.kind !== "itinerary") return [];
  return agentsCalledFor(team, brief).filter(
    (name) => COSTING_AGENTS.includes(name) && !chosen.includes(name),
  );
}

/** Neither a submitter nor a model can leave out what a policy needs. */
export function heldToPolicy(team: Team, brief: Brief, choice: AgentChoice): AgentChoice {
  const owed = agentsOwedToPolicy(team, brief, choice.agents);
  if (owed.length === 0) return choice;
  const titles = team.filter(({ name }) => owed.includes(name)).map(({ title }) => title);
  return {
    agents: inRunningOrder(team, [...choice.agents, ...owed]),
    reasoning: `${choice.reasoning} The travel policy adds ${listed(titles)}, to cost the trip.`,
  };
}

export function chosenByCaller(team: Team, agents: readonly string[]): AgentChoice {
  return {
    agents: inRunningOrder(team, agents),
    reasoning: "The request names the agents to run.",
  };
}
