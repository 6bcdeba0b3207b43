// What suppliers are asked for a trip, and which stored answers still hold for it.
import type {
  Brief,
  Findings,
  JourneyOffer,
  Leg,
  Place,
  StayOffer,
  Stop,
  ToolInput,
} from "@tripmate/contracts";
import { addDays } from "./calendar.ts";
import { flyingHours } from "./flights.ts";
import { partyOf, roomsFor } from "./party.ts";
import { placeNamed } from "./journey-times.ts";
import { cabinFor } from "./policy/journeys.ts";
import { isBooked, lastOf } from "./requirements.ts";

export const supplierPlace = ({ name, country, latitude, longitude }: Place) => ({
  name,
  country,
  latitude,
  longitude,
});

const dateOf = (day: number, { start_date }: Brief) => start_date && addDays(start_date, day - 1);

/** A journey whose time was given is taken to be booked. */
export function bookedTimeOf(leg: Leg, { origin, requirements }: Brief) {
  if (leg.from === origin?.name) return lastOf(requirements, "arrival");
  return leg.to === origin?.name ? lastOf(requirements, "departure") : undefined;
}

export interface Search<Input> {
  /** Everything that the offers depend on. Their currency does not, since they can be converted. */
  key: string;
  input: Input;
}

/** Null for a leg that is booked already. */
export function journeySearch(leg: Leg, brief: Brief): Search<ToolInput<"journey_offers">> | null {
  const [from, to] = [placeNamed(leg.from, brief), placeNamed(leg.to, brief)];
  const isFlight = leg.mode === "flight";
  const isSettled =
    bookedTimeOf(leg, brief) ?? (isFlight && isBooked(brief.requirements, "flights"));
  if (!from || !to || isSettled) return null;
  const party = partyOf(brief);
  const date = dateOf(leg.day, brief);
  const cabin = cabinFor(flyingHours(leg.distance_km), brief) ?? "economy";
  const airports = { from: leg.from_airport?.iata ?? null, to: leg.to_airport?.iata ?? null };
  return {
    key: JSON.stringify([leg.from, leg.to, date, party, cabin]),
    input: {
      ...party,
      from: supplierPlace(from),
      to: supplierPlace(to),
      date,
      cabin,
      currency: brief.currency,
      airports: isFlight ? airports : null,
    },
  };
}

/** Null for a stop with no night to book. `lateBy` is the nights that every journey there takes. */
export function staySearch(
  stop: Stop,
  brief: Brief,
  lateBy = 0,
): Search<ToolInput<"stay_offers">> | null {
  if (stop.nights <= lateBy || isBooked(brief.requirements, "stays")) return null;
  const party = partyOf(brief);
  const rooms = roomsFor(brief);
  const check_out = dateOf(stop.first_day + stop.nights, brief);
  return {
    key: JSON.stringify([stop.place.name, check_out, stop.nights, party, rooms]),
    input: {
      ...party,
      place: supplierPlace(stop.place),
      check_in: dateOf(stop.first_day + lateBy, brief),
      check_out,
      rooms,
      currency: brief.currency,
    },
  };
}

export function offersOn(leg: Leg, brief: Brief, { flight_agent }: Findings): JourneyOffer[] {
  const key = journeySearch(leg, brief)?.key;
  return flight_agent?.searches?.find((search) => search.key === key)?.offers ?? [];
}

export function offersAt(stop: Stop, brief: Brief, { hotel_agent }: Findings): StayOffer[] {
  const key = staySearch(stop, brief)?.key;
  return hotel_agent?.searches?.find((search) => search.key === key)?.offers ?? [];
}
