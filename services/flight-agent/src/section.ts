import type { PlanPart, Trip } from "@tripmate/itinerary/trip";

/** An answer has no journey home. With no origin, the plan says where to fly in and out. */
export function flightSection({ brief, findings, legs }: Trip): PlanPart {
  const { kind, origin, stops } = brief;
  const flights = kind === "answer" ? legs.filter(({ to }) => to !== origin?.name) : legs;
  const gaps = findings.flight_agent?.searches?.flatMap((search) => search.gaps) ?? [];
  if (origin) return { flights, gaps };
  const ends = [stops.at(0), stops.at(-1)].map((stop) => stop?.place.name);
  const gateways = findings.flight_agent?.gateways.filter(({ place }) => ends.includes(place));
  return { flights, gateways, gaps };
}
