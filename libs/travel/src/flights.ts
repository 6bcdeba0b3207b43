// How long a flight takes, with the way to an airport that is not at hand.
import type { Airport, Cabin, Place } from "@tripmate/contracts";
import { HOUR } from "./clock.ts";
import { distanceKm } from "./geo.ts";
import { hoursAt, toHalfHours } from "./ground.ts";
import { airportAccess } from "./journey-times.ts";
import { crossesWater, lacksAirport } from "./landmass.ts";
import { cabinName } from "./requirements.ts";
import { transferMinutes } from "./transfers.ts";

export interface FlightEnd {
  place: Place;
  airport: Airport | null;
  /** The town that a round tour goes back to, whose airport this is. */
  via?: string;
}

const CRUISE_KM_PER_HOUR = 820;
const TAKE_OFF_AND_LANDING_HOURS = 0.75;
const LONG_HAUL_KM = 4000;
const NONSTOP_KM = 11_000;
const CONNECTION_HOURS = 3;
/** The way to an airport farther than this is worth a note. */
const FAR_AIRPORT_KM = 100;
const TRANSFER_KM_PER_HOUR = { road: 60, sea: 35 };
const USUAL_CROSSING_HOURS = 1.5;

/** The minutes between a place and its airport. Undefined if nothing says which airport that is. */
function rideAt({ place, airport, via }: FlightEnd): { minutes?: number; note?: string } {
  const noted = (hours: number, way: string) => ({
    minutes: hours * HOUR,
    note: `Allow about ${hours} h ${way}`,
  });
  if (!airport) {
    const way = `for the crossing to or from ${place.name}, which has no airport`;
    return lacksAirport(place) ? noted(USUAL_CROSSING_HOURS, way) : {};
  }
  const km = distanceKm(place, airport);
  const ends = `between ${place.name} and ${airport.iata}`;
  if (crossesWater(place, airport, km)) {
    return noted(hoursAt(TRANSFER_KM_PER_HOUR.sea, km), `for the crossing by ferry ${ends}`);
  }
  const hours = hoursAt(TRANSFER_KM_PER_HOUR.road, km);
  if (via) return noted(hours, `by road from ${place.name} back to the airport of ${via}`);
  return km > FAR_AIRPORT_KM
    ? noted(hours, `by road ${ends}`)
    : { minutes: transferMinutes(place, airport) };
}

export function flyingHours(km: number): number {
  const nonstop = km / CRUISE_KM_PER_HOUR + TAKE_OFF_AND_LANDING_HOURS;
  return toHalfHours(nonstop + (km > NONSTOP_KM ? CONNECTION_HOURS : 0));
}

export function flightBetween(from: FlightEnd, to: FlightEnd, cabin: Cabin | undefined) {
  const km = distanceKm(from.place, to.place);
  const connects = km > NONSTOP_KM;
  const [there, back] = [rideAt(from), rideAt(to)];
  const caveat = km > LONG_HAUL_KM ? "Longer if there is no nonstop" : null;
  const notes = [
    cabin && `In ${cabinName(cabin)}`,
    connects ? "Usually with a change of planes" : caveat,
    there.note,
    back.note,
  ];
  return {
    ...(cabin && { cabin }),
    from_airport: from.airport,
    to_airport: to.airport,
    hours: flyingHours(km),
    access_minutes: airportAccess(km, there.minutes, back.minutes),
    note: notes.filter(Boolean).join(". ") || null,
  };
}
