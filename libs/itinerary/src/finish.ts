import type { Brief, Place, Plan } from "@tripmate/contracts";
import { checkPlan } from "@tripmate/travel/checks/index";
import { outcomesOf } from "@tripmate/travel/outcomes/index";
import { inPlainWords } from "@tripmate/travel/render/old-words";
import { FOR_APPROVERS, isFromPolicy } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import type { PlanParts } from "./sections.ts";
import type { Trip } from "./trip.ts";

type PlanBody = Pick<
  Plan,
  | "kind"
  | "title"
  | "language"
  | "summary"
  | "weather"
  | "days"
  | "recommendations"
  | "sources"
  | "gaps"
  | "policy"
>;

function routeOf({ origin, stops }: Brief): Plan["route"] {
  const point = ({ name, latitude, longitude }: Place, role: "origin" | "stop") => ({
    name,
    role,
    latitude,
    longitude,
  });
  const start = origin ? [point(origin, "origin")] : [];
  return [...start, ...stops.map(({ place }) => point(place, "stop"))];
}

/** Adds the specialists' parts, the route and what could not be settled, then runs the checks. */
export function finishPlan(
  trip: Trip & { answered?: boolean },
  parts: PlanParts,
  body: PlanBody,
): Plan {
  const { brief, findings, team } = trip;
  const { gateways, budget, flights, stays, sections } = parts;
  const found = team.flatMap(({ name }) => findings[name]?.gaps ?? []);
  const co2e_kg = sum(trip.legs.map((leg) => leg.co2e_kg ?? 0));
  const plan = {
    // An answer costs nothing, and so brings no standing of its own.
    ...(brief.policy && {
      policy: { version: brief.policy.version, total: null, fully_costed: false },
    }),
    ...body,
    ...(gateways && { gateways }),
    budget,
    ...(co2e_kg > 0 && { co2e_kg }),
    flights,
    stays,
    sections,
    route: routeOf(brief),
    recommendations: [...new Set(body.recommendations)],
    gaps: [...new Set([...brief.gaps, ...found, ...parts.gaps, ...body.gaps])],
    assumptions: [...new Set([...brief.assumptions, ...parts.assumptions])],
    changes: [],
    amended: false,
  };
  const requirements = outcomesOf({ ...trip, plan });
  const uncheckedRules = requirements
    .filter((one) => isFromPolicy(one) && one.status === "unchecked")
    .map(({ detail }) => `${FOR_APPROVERS.uncheckedRule} ${detail}`);
  const judged = { ...plan, requirements, gaps: [...plan.gaps, ...uncheckedRules] };
  const checks = [...checkPlan({ ...trip, plan: judged }), ...parts.checks];
  // A brief and its findings outlive an upgrade, in a parked run and in the cache.
  return inPlainWords({ ...judged, checks });
}
