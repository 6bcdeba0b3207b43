import { AGENT_ORDER, type Brief, type Place, type Plan } from "@tripmate/contracts";
import { checkPlan } from "@tripmate/travel/checks/index";
import { outcomesOf } from "@tripmate/travel/outcomes/index";
import type { Trip } from "./trip.ts";

type PlanBody = Omit<Plan, "route" | "requirements" | "checks" | "changes" | "amended">;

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

/** Adds the route and what the brief and the agents could not settle, then runs the checks. */
export function finishPlan(trip: Trip & { answered?: boolean }, body: PlanBody): Plan {
  const { brief, findings } = trip;
  const found = AGENT_ORDER.flatMap((agent) => findings[agent]?.gaps ?? []);
  const ends = [brief.stops.at(0), brief.stops.at(-1)].map((stop) => stop?.place.name);
  const gateways = findings.flight_agent?.gateways.filter(({ place }) => ends.includes(place));
  const plan = {
    ...body,
    ...(gateways && !brief.origin ? { gateways } : {}),
    route: routeOf(brief),
    recommendations: [...new Set(body.recommendations)],
    gaps: [...new Set([...brief.gaps, ...found, ...body.gaps])],
    assumptions: [...new Set([...brief.assumptions, ...body.assumptions])],
    changes: [],
    amended: false,
  };
  const judged = { ...plan, requirements: outcomesOf({ ...trip, plan }) };
  return { ...judged, checks: checkPlan({ ...trip, plan: judged }) };
}
