import { isSection } from "@tripmate/contracts";
import type { PlanPart, SectionInput, Trip } from "./trip.ts";

/** The parts of all the specialists, joined in their running order. */
export function gatherParts(trip: SectionInput) {
  const parts = trip.team.flatMap(({ name, section }) =>
    trip.findings[name] ? section(trip) : [],
  );
  return {
    summaries: parts.flatMap(({ summary }) => summary ?? []),
    gateways: parts.find(({ gateways }) => gateways)?.gateways,
    budget: parts.find(({ budget }) => budget)?.budget ?? null,
    flights: parts.flatMap(({ flights = [] }) => flights),
    stays: parts.flatMap(({ stays = [] }) => stays),
    weather: parts.flatMap(({ weather = [] }) => weather),
    sections: parts.flatMap(({ sections = [] }) => sections),
    recommendations: parts.flatMap(({ recommendations = [] }) => recommendations),
    gaps: parts.flatMap(({ gaps = [] }) => gaps),
    assumptions: parts.flatMap(({ assumptions = [] }) => assumptions),
    checks: parts.flatMap(({ checks = [] }) => checks),
  };
}
export type PlanParts = ReturnType<typeof gatherParts>;

/** The part of an agent whose findings are a section already. The budget takes up its costs. */
export function ownSection(agent: string, { findings }: Trip): PlanPart {
  const found = findings[agent];
  if (!isSection(found) || found.missing) return {};
  const { title, items, checks } = found;
  const costs = found.costs.map(({ usd, ...cost }) => cost);
  const uncounted = found.costs.filter(
    ({ usd, currency }) => usd === null && currency !== findings.budget_agent?.currency,
  );
  return {
    sections: [{ agent, title, items, costs }],
    checks,
    gaps: uncounted.map(
      ({ category, currency }) => `With no rate for ${currency}, no total includes ${category}.`,
    ),
  };
}
