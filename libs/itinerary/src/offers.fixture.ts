import { roster } from "@tripmate/agent/roster.fixture";
import type {
  Brief,
  Findings,
  JourneyOffer,
  Leg,
  Offer,
  Requirement,
  Sight,
  StayOffer,
  Stop,
  Venue,
} from "@tripmate/contracts";
import { PRICES } from "@tripmate/travel/plan.fixture";
import { journeySearch, staySearch } from "@tripmate/travel/searches";
import { bareTrip, type Trip } from "./trip.ts";

const ACME = { kind: "live", name: "acme", url: null } as const;

/** What a test leaves out of an offer is filled in. Its `price` is a number of dollars. */
export type Sketch<Own extends Offer> = Partial<Omit<Own, "price">> & { price?: number };

export interface Inventory {
  journeys?: (leg: Leg) => Sketch<JourneyOffer>[];
  stays?: (stop: Stop) => Sketch<StayOffer>[];
  restaurants?: (stop: Stop) => Sketch<Venue>[];
  sights?: (stop: Stop) => Sketch<Venue>[];
}

function filledIn<Own extends { price?: number }>(prefix: string, sketches: readonly Own[] = []) {
  return sketches.map(({ price, ...sketch }, at) => ({
    id: `${prefix} ${at}`,
    name: `${prefix} ${at}`,
    source: ACME,
    seen_at: "2027-01-04T09:00:00Z",
    ...(price !== undefined && { price: { amount: price, currency: "USD" }, usd: price }),
    ...sketch,
  }));
}

function asSight(offer: Venue): Sight {
  const { name, at = null } = offer;
  return {
    name,
    area: null,
    note: null,
    tags: [],
    hours: null,
    at,
    url: null,
    source: ACME,
    offer,
  };
}

type Unquoted<Type> = Type extends unknown ? Omit<Type, "quote" | "source" | "offset"> : never;

export const asked = (claim: Unquoted<Requirement>): Requirement => ({
  ...claim,
  quote: claim.kind,
  source: "trip",
  offset: null,
});

/** A dated trip as the agents leave it when a supplier has this inventory. */
export function tripWith(brief: Brief, inventory: Inventory): Trip {
  const trip = bareTrip(brief, "2027-01-04");
  const { legs } = trip;
  const journeys = legs.map((leg) => ({
    key: journeySearch(leg, brief)?.key ?? "",
    offers: filledIn(`${leg.from}-${leg.to}`, inventory.journeys?.(leg)).map((one) => ({
      seats: 1,
      ...one,
    })),
    gaps: [],
  }));
  const stays = brief.stops.map((stop) => ({
    key: staySearch(stop, brief)?.key ?? "",
    offers: filledIn(`${stop.place.name} stay`, inventory.stays?.(stop)).map((one) => ({
      sleeps: 2,
      ...one,
    })),
    gaps: [],
  }));
  const places = brief.stops.map((stop) => ({
    place: stop.place.name,
    tips: [],
    sights: filledIn(`${stop.place.name} sight`, inventory.sights?.(stop)).map(asSight),
    restaurants: filledIn(`${stop.place.name} table`, inventory.restaurants?.(stop)),
  }));
  const prices = PRICES.places
    .slice(0, 1)
    .flatMap((level) => places.map(({ place }) => ({ ...level, place })));
  const findings: Findings = {
    flight_agent: { legs, gateways: [], searches: journeys, gaps: [] },
    hotel_agent: { options: [], searches: stays, gaps: [] },
    budget_agent: { ...PRICES, places: prices },
    itinerary_agent: { places, holidays: [], gaps: [] },
  };
  return { ...trip, findings, team: roster.builtIn };
}
