// How long a flight takes, with the way to an airport that is not at hand.
import type { Airport, Cabin, Place } from "@tripmate/contracts";
import { distanceKm } from "./geo.ts";
import { hoursAt, toHalfHours } from "./ground.ts";
import { crossesWater, lacksAirport } from "./landmass.ts";
import { cabinName } from "./requirements.ts";
import { sum } from "./sum.ts";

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
/** A nearer airport is within the time that every flight is given door to door. */
const FAR_AIRPORT_KM = 100;
const TRANSFER_KM_PER_HOUR = { road: 60, sea: 35 };
const USUAL_CROSSING_HOURS = 1.5;

function transferAt({ place, airport, via }: FlightEnd): { hours: number; note: string }[] {
  const transfer = (hours: number, way: string) => [
    { hours, note: `Includes about ${hours} h ${way}` },
  ];
  if (!airport) {
    const way = `for the crossing to or from ${place.name}, which has no airport`;
    return lacksAirport(place) ? transfer(USUAL_CROSSING_HOURS, way) : [];
  }
  const km = distanceKm(place, airport);
  const ends = `between ${place.name} and ${airport.iata}`;
  if (crossesWater(place, airport, km)) {
    return transfer(hoursAt(TRANSFER_KM_PER_HOUR.sea, km), `for the crossing by ferry ${ends}`);
  }
  const hours = hoursAt(TRANSFER_KM_PER_HOUR.road, km);
  if (via) return transfer(hours, `by road from ${place.name} back to the airport of ${via}`);
  return km > FAR_AIRPORT_KM ? transfer(hours, `by road ${ends}`) : [];
}

export function flightBetween(from: FlightEnd, to: FlightEnd, cabin: Cabin | undefined) {
  const km = distanceKm(from.place, to.place);
  const connects = km > NONSTOP_KM;
  const flyingHours = km / CRUISE_KM_PER_HOUR + TAKE_OFF_AND_LANDING_HOURS;
  const transfers = [from, to].flatMap(transferAt);
  const caveat = km > LONG_HAUL_KM ? "Longer if there is no nonstop" : null;
  const notes = [
    cabin && `In ${cabinName(cabin)}`,
    connects ? "Usually with a change of planes" : caveat,
    ...transfers.map(({ note }) => note),
  ];
  const addedHours = (connects ? CONNECTION_HOURS : 0) + sum(transfers.map(({ hours }) => hours));
  return {
    ...(cabin && { cabin }),
    from_airport: from.airport,
    to_airport: to.airport,
    hours: toHalfHours(flyingHours + addedHours),
    note: notes.filter(Boolean).join(". ") || null,
  };
}
