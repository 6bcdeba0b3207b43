import type { Brief, FlightFindings, Leg } from "@tripmate/contracts";
import { planLegs } from "@tripmate/travel/legs";
import { gatewaysOf, type Research, type Waypoint } from "./research.ts";

const AIRLINES_CAVEAT =
  "AviationStack lists these airlines as based at either end; check which of them fly this route";

export function withNote(leg: Leg, note: string): Leg {
  return { ...leg, note: leg.note ? `${leg.note}. ${note}` : note };
}

/** No source says who flies a route or at what fare, so airlines never come without the caveat. */
function withAirlines(leg: Leg, waypoints: Waypoint[]): Leg {
  const airlinesAt = (name: string) =>
    waypoints.find(({ place }) => place.name === name)?.airlines ?? [];
  const airlines = [...new Set([leg.from, leg.to].flatMap(airlinesAt))];
  if (leg.mode !== "flight" || airlines.length === 0) return leg;
  return withNote({ ...leg, airlines }, AIRLINES_CAVEAT);
}

/** The origin's gateway is kept with the stops', so that an amendment can plan the legs again. */
export function planJourney(
  brief: Brief,
  { waypoints, gaps }: Research,
  chosenAirports?: ReadonlyMap<string, string>,
): FlightFindings {
  const gateways = gatewaysOf(waypoints, chosenAirports);
  const legs = planLegs(brief, gateways).map((leg) => withAirlines(leg, waypoints));
  return { legs, gateways, gaps };
}
