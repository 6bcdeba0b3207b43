// A trip stored in format 1 has no requirements. They are rebuilt from what was read at the time.
import {
  TripState,
  type Brief,
  type Place,
  type Requirement,
  type TripConstraints,
} from "@tripmate/contracts";
import { z } from "zod";

type Unquoted<Type> = Type extends unknown ? Omit<Type, "quote" | "source" | "offset"> : never;

/** The words were not kept, so each is quoted by its value. */
const quoted = (quote: string | number, claim: Unquoted<Requirement>): Requirement => ({
  ...claim,
  quote: String(quote),
  source: "request",
  offset: null,
});

/** A country or region was stored only by the stops that were chosen for it. */
function placeCalled(name: string, { stops }: Brief): Place | undefined {
  const own = stops.find(({ place }) => place.name === name)?.place;
  const chosen = stops.find(({ destination }) => destination === name)?.place;
  const kind = chosen?.country_name === name ? "country" : "region";
  return own ?? (chosen && { ...chosen, name, kind, region: null, population: null });
}

function placeRequirements({ origin, destinations }: TripConstraints, brief: Brief): Requirement[] {
  const unknown = (name: string, about: string) =>
    quoted(name, {
      kind: "other",
      about,
      name,
      reason: `${name} could not be placed on the route.`,
    });
  const start =
    origin &&
    (brief.origin
      ? quoted(origin.name, { kind: "origin", place: brief.origin })
      : unknown(origin.name, "origin"));
  return [
    ...(start ? [start] : []),
    ...destinations.map(({ name }) => {
      const place = placeCalled(name, brief);
      return place
        ? quoted(name, { kind: "stop", name, place, stay: null })
        : unknown(name, "stop");
    }),
  ];
}

function requirementsOf(asked: TripConstraints, brief: Brief): Requirement[] {
  const { start_date: start, end_date: end, days, budget, purpose, style } = asked;
  const { month, travellers, wishes } = brief;
  const daily = budget?.scope === "per_night" && brief.budget_limit !== null;
  const stated = [
    month && quoted(start ?? end ?? `month ${month}`, { kind: "dates", start, end, month }),
    days && quoted(`${days} days`, { kind: "length", days }),
    (asked.travellers ?? travellers > 1) &&
      quoted(`${travellers} travellers`, {
        kind: "party",
        travellers,
        children: 0,
        child_ages: [],
      }),
    budget && quoted(`${budget.amount} ${brief.currency}`, { kind: "budget", ...budget, daily }),
    purpose && quoted(purpose, { kind: "purpose", name: purpose }),
    style && quoted(style, { kind: "style", style: brief.style, name: style }),
  ];
  return [
    ...placeRequirements(asked, brief),
    ...stated.filter((one) => typeof one === "object" && one !== null),
    ...asked.preferences.map((name) => quoted(name, { kind: "interest", name })),
    ...wishes.include.map((name) =>
      quoted(name, { kind: "sight", name, town: null, day: null, part: null }),
    ),
    ...wishes.avoid.map((name) => quoted(name, { kind: "avoid", name, place: null })),
    ...wishes.stays.map(({ name, place }) => quoted(name, { kind: "stay", name, stop: place })),
    ...wishes.notes.map((note) => quoted(note, { kind: "wish", about: "days" })),
  ];
}

/** Leaves the plan as it is, since an approval holds its hash. A later state passes through. */
export function upgradeState(state: TripState): TripState {
  const { brief, trip_constraints } = state;
  if (!brief || !trip_constraints || brief.requirements.length > 0) return state;
  const wants_trip = brief.wants_trip || brief.kind === "itinerary" || brief.gaps.length > 0;
  return {
    ...state,
    brief: { ...brief, wants_trip, requirements: requirementsOf(trip_constraints, brief) },
  };
}

const AGENTS_THEN = [
  { name: "flight_agent", title: "Flights" },
  { name: "hotel_agent", title: "Hotels" },
  { name: "weather_agent", title: "Weather" },
  { name: "budget_agent", title: "Budget" },
  { name: "itinerary_agent", title: "Itinerary" },
];

/** Format 1 kept no list of agents, and its name for `agents_to_run` was `pass`. */
function withAgents(stored: unknown): unknown {
  if (typeof stored !== "object" || stored === null || !("pass" in stored)) return stored;
  return { ...stored, agents: AGENTS_THEN, agents_to_run: stored.pass };
}

/** A state as any format stored it. */
export const StoredTripState = z.preprocess(withAgents, TripState).transform(upgradeState);
