import type {
  Brief,
  Findings,
  Leg,
  Plan,
  PlanBudget,
  Sight,
  StayOption,
  TripState,
} from "@tripmate/contracts";
import { Failure } from "@tripmate/platform";
import { isRemoved } from "@tripmate/travel/edits/in-force";
import { planLegs } from "@tripmate/travel/legs";
import { contains } from "@tripmate/travel/places";
import { allOf } from "@tripmate/travel/requirements";
import { sameName } from "@tripmate/travel/names";
import { listed } from "@tripmate/travel/render/text";
import type { Choice } from "./choosing/index.ts";

type Lists =
  | "flights"
  | "stays"
  | "weather"
  | "recommendations"
  | "gaps"
  | "assumptions"
  | "checks";

/** What one specialist puts into the plan. */
export interface PlanPart extends Partial<Pick<Plan, Lists | "gateways" | "budget" | "sections">> {
  /** A sentence for the opening paragraph. */
  summary?: string;
}

export interface SectionWriter {
  name: string;
  /** Pure, and called only if the agent has findings, for a draft and again for an amendment. */
  section: (trip: SectionInput) => PlanPart;
}

/** All that a plan is composed from. */
export interface Trip {
  brief: Brief;
  findings: Findings;
  query: string;
  today: string;
  /** The destinations by the names that the request gave. */
  requested: string[];
  preferences: string[];
  purpose: string | null;
  /** Estimates, with no times, until the options are chosen. */
  legs: Leg[];
  /** The specialists, in running order. */
  team: readonly SectionWriter[];
}

export type ChosenTrip = Trip & { choice: Choice };

/** An answer chooses nothing, and so has neither of these. */
export type SectionInput = Trip & { choice?: Choice; budget?: PlanBudget | null };

/** The legs for the brief as it now stands, with what the flight agent found for each. */
export function legsOf(brief: Brief, { flight_agent: found }: Findings): Leg[] {
  const foundLegs = found?.legs ?? [];
  const legEnds = foundLegs.flatMap(({ from, from_airport, to, to_airport }) => [
    ...(from_airport ? [{ place: from, airport: from_airport }] : []),
    ...(to_airport ? [{ place: to, airport: to_airport }] : []),
  ]);
  return planLegs(brief, [...(found?.gateways ?? []), ...legEnds]).map((leg) => {
    const same = foundLegs.find(
      ({ from, to, mode, by = leg.by, cabin }) =>
        from === leg.from &&
        to === leg.to &&
        mode === leg.mode &&
        by === leg.by &&
        cabin === leg.cabin,
    );
    return same ? { ...leg, ...same, day: leg.day } : leg;
  });
}

/** A trip that no agent has worked on. */
export function bareTrip(brief: Brief, today: string): Trip {
  const unsaid = { query: "", requested: [], preferences: [], purpose: null };
  return { ...unsaid, brief, today, findings: {}, legs: planLegs(brief, []), team: [] };
}

export function tripOf(state: TripState, team: Trip["team"]): Trip {
  const { brief, findings, request, trip_constraints: asked } = state;
  if (!brief) {
    const message = "The run has no brief, which the supervisor writes.";
    throw new Failure("missing_brief", message, { kind: "give_up" });
  }
  return {
    brief,
    findings,
    query: request.query ?? "",
    today: request.today,
    requested: asked?.destinations.map(({ name }) => name) ?? [],
    preferences: asked?.preferences ?? [],
    purpose: asked?.purpose ?? null,
    legs: legsOf(brief, findings),
    team,
  };
}

const STAYS_SUGGESTED = 3;

export function stayListings({ findings }: Trip, place: string): StayOption[] {
  const options = findings.hotel_agent?.options ?? [];
  return options.filter((option) => option.place === place).slice(0, STAYS_SUGGESTED);
}

export function wishedStay({ brief }: Trip, place: string): string | undefined {
  return brief.wishes.stays.findLast((wish) => sameName(wish.place, place))?.name;
}

/** Without those that were removed by hand. */
export function sightsAt({ findings, brief }: Trip, place: string): Sight[] {
  const found = findings.itinerary_agent?.places.find((one) => one.place === place);
  return (found?.sights ?? []).filter(({ name }) => !isRemoved(name, place, brief));
}

export function stopNames({ brief }: Trip): string[] {
  return brief.stops.map(({ place }) => place.name);
}

/** Where the trip goes, as it was asked for: "Japan", not its stops. */
export function destinationsOf({ stops, requirements }: Brief): string {
  const toured = allOf(requirements, "stop").filter(({ name }) =>
    stops.some(({ destination }) => destination === name),
  );
  const names = stops.map(({ place, destination }) => {
    const area = toured.find((asked) => asked.place && contains(asked.place, place));
    return destination === place.name ? (area?.name ?? destination) : destination;
  });
  return listed([...new Set(names)]);
}
