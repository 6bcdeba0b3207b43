import type { Brief, Place, Plan, Stop, TripState } from "@tripmate/contracts";
import { useTools } from "@tripmate/tools/tools.fixture";
import { planLegs } from "@tripmate/travel/legs";
import { DRAFT_TOOLS } from "./draft.ts";
import { priceTrip } from "./prices.ts";
import { tripOf } from "./trip.ts";

export interface Sketch extends Partial<Omit<Brief, "origin" | "stops" | "wishes">> {
  from?: string;
  /** Days by place, in order. */
  route: Record<string, number>;
  query?: string;
  preferences?: string[];
  wishes?: Partial<Brief["wishes"]>;
}

export function sightsOf({ days }: Pick<Plan, "days">): string[] {
  const activities = days.flatMap((day) => day.activities);
  return activities.filter(({ kind }) => kind === "sight").map(({ name }) => name);
}

export const failuresOf = ({ checks }: Plan): string[] =>
  checks.filter(({ passed }) => !passed).map(({ name }) => name);

/** Real tools, and the state that reaches the itinerary agent for a sketched trip. */
export function useTrips() {
  const tools = useTools([...DRAFT_TOOLS, "find_places", "list_cities", "get_stays"]);

  async function find(name: string): Promise<Place> {
    const result = await tools.call("find_places", { names: [name] });
    const match = result.ok && result.value.results[0]?.matches[0];
    if (!match) throw new Error(`The atlas has no ${name}`);
    return match;
  }

  async function briefOf({ from, route, wishes, query, preferences, ...rest }: Sketch) {
    const stops: Stop[] = [];
    let day = 1;
    for (const [name, days] of Object.entries(route)) {
      const nights = stops.length === Object.keys(route).length - 1 ? days - 1 : days;
      stops.push({ place: await find(name), destination: name, first_day: day, days, nights });
      day += days;
    }
    return {
      kind: "itinerary",
      language: "en",
      origin: from ? await find(from) : null,
      stops,
      start_date: null,
      month: null,
      days: day - 1,
      travellers: 2,
      style: "mid-range",
      business: false,
      currency: "USD",
      budget_limit: null,
      wishes: { include: [], avoid: [], stays: [], notes: [], ...wishes },
      assumptions: [],
      gaps: [],
      ...rest,
    } satisfies Brief;
  }

  async function stateFor(sketch: Sketch): Promise<TripState> {
    const brief = await briefOf(sketch);
    const stays = await Promise.all(
      brief.stops.map(({ place: { name, country } }) =>
        tools.call("get_stays", { place: name, country, style: brief.style }),
      ),
    );
    const { budget_limit: amount, currency, origin } = brief;
    const state: TripState = {
      request: { query: sketch.query ?? "A trip", trip: null, agents: null, today: "2027-01-04" },
      planner: "rules",
      guardrail: { allowed: true, reason: "Travel." },
      selected_agents: ["flight_agent", "hotel_agent", "budget_agent", "itinerary_agent"],
      supervisor_reasoning: null,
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
      pass: [],
      findings: {
        flight_agent: { legs: planLegs(brief, []), gateways: [], gaps: [] },
        hotel_agent: { options: stays.flatMap((got) => (got.ok ? got.value.stays : [])), gaps: [] },
      },
      plan: null,
      decision: null,
      changes: [],
      notice: null,
      final_response: null,
    };
    state.findings.budget_agent = await priceTrip(tripOf(state), tools);
    return state;
  }

  return { tools, stateFor };
}
