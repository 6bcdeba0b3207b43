import {
  firstTripState,
  type Brief,
  type Place,
  type Plan,
  type TripState,
} from "@tripmate/contracts";
import { useTools } from "@tripmate/tools/tools.fixture";
import { planLegs } from "@tripmate/travel/legs";
import { briefWith, stopsOf } from "@tripmate/travel/plan.fixture";
import { sightsOn } from "@tripmate/travel/sights";
import { upgradeState } from "@tripmate/workflow/format-1";
import { DRAFT_TOOLS } from "./draft.ts";
import { priceTrip } from "@tripmate/understanding/brief/prices";
import { tripOf } from "@tripmate/itinerary/trip";

export interface Sketch extends Partial<Omit<Brief, "origin" | "stops" | "wishes">> {
  from?: string;
  /** Days by place, in order. */
  route: Record<string, number>;
  query?: string;
  preferences?: string[];
  wishes?: Partial<Brief["wishes"]>;
}

export function sightsOf({ days }: Pick<Plan, "days">): string[] {
  return days.flatMap(sightsOn).map(({ name }) => name);
}

export const failuresOf = ({ checks }: Plan): string[] =>
  checks.filter(({ passed }) => !passed).map(({ name }) => name);

/** Real tools, and the state that reaches the itinerary agent for a trip sketched as format 1 had it. */
export function useTrips() {
  const tools = useTools([
    ...DRAFT_TOOLS,
    "find_places",
    "find_sights",
    "list_cities",
    "get_stays",
  ]);

  async function find(name: string): Promise<Place> {
    const result = await tools.call("find_places", { names: [name] });
    const match = result.ok && result.value.results[0]?.matches[0];
    if (!match) throw new Error(`The atlas has no ${name}`);
    return match;
  }

  async function briefOf({ from, route, wishes, query, preferences, ...rest }: Sketch) {
    const stays = await Promise.all(
      Object.entries(route).map(async ([name, days]) => ({ place: await find(name), days })),
    );
    return briefWith(from ? await find(from) : null, stopsOf(stays), {
      wishes: { include: [], avoid: [], stays: [], notes: [], ...wishes },
      ...rest,
    });
  }

  async function stateFor(sketch: Sketch): Promise<TripState> {
    const brief = await briefOf(sketch);
    const stays = await Promise.all(
      brief.stops.map(({ place: { name, country } }) =>
        tools.call("get_stays", { place: name, country, style: brief.style }),
      ),
    );
    const { budget_limit: amount, currency, origin } = brief;
    const { query = "A trip" } = sketch;
    const state: TripState = {
      ...firstTripState({ query, trip: null, agents: null, today: "2027-01-04" }),
      planner: "rules",
      guardrail: { allowed: true, reason: "Travel." },
      selected_agents: ["flight_agent", "hotel_agent", "budget_agent", "itinerary_agent"],
      trip_constraints: {
        origin: origin && { name: origin.name, country: origin.country },
        destinations: brief.stops.map(({ place: { name, country } }) => ({ name, country })),
        start_date: brief.start_date,
        end_date: null,
        days: brief.days,
        travellers: brief.travellers,
        budget: amount === null ? null : { amount, currency, scope: "total" },
        purpose: null,
        style: null,
        preferences: sketch.preferences ?? [],
      },
      brief,
      findings: {
        flight_agent: { legs: planLegs(brief, []), gateways: [], gaps: [] },
        hotel_agent: { options: stays.flatMap((got) => (got.ok ? got.value.stays : [])), gaps: [] },
      },
    };
    state.findings.budget_agent = await priceTrip(tripOf(state, []), tools);
    return upgradeState(state);
  }

  return { tools, stateFor };
}
