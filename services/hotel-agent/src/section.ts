import type { Stay, StayOption, Stop, TravelStyle } from "@tripmate/contracts";
import { findNamed, mentions } from "@tripmate/travel/names";
import { isBooked } from "@tripmate/travel/requirements";
import { roomStyle } from "@tripmate/travel/costs";
import {
  budgetOf,
  stayOptions,
  wishedStay,
  type PlanPart,
  type Trip,
} from "@tripmate/itinerary/trip";

type Choice = Omit<Stay, "first_day" | "nights">;

function unsourced(place: string, kind: Stay["kind"], name: string, note: string): Choice {
  return { place, kind, name, area: null, note, url: null, price: null, source: null };
}

function chooseStay(trip: Trip, { place: { name: place } }: Stop, style: TravelStyle): Choice {
  const { brief, findings } = trip;
  const options = (findings.hotel_agent?.options ?? []).filter((stay) => stay.place === place);
  const wished = wishedStay(trip, place);
  if (wished) {
    return findNamed(options, wished) ?? unsourced(place, "hotel", wished, "As requested");
  }
  const isWelcome = ({ name }: StayOption) => !brief.wishes.avoid.some((t) => mentions(name, t));
  const welcome = options.filter(isWelcome);
  // The hotel agent's first choice stands unless it is known to be of another style.
  const chosen = welcome.find((option) => (option.style ?? style) === style) ?? welcome[0];
  const note = "No source names a place to stay here";
  return chosen ?? unsourced(place, "area", `Central ${place}`, note);
}

/** One stay for each stop with a night, in the style that was costed. */
function chooseStays(trip: Trip): Stay[] {
  const { brief } = trip;
  const style = roomStyle(brief, budgetOf(trip)?.style ?? brief.style);
  const booked = isBooked(brief.requirements, "stays");
  return brief.stops
    .filter(({ nights, place }) => nights > 0 && (!booked || wishedStay(trip, place.name)))
    .map((stop) => ({
      ...chooseStay(trip, stop, style),
      first_day: stop.first_day,
      nights: stop.nights,
    }));
}

/** An answer chooses nothing, and lists the first few options. */
export function staySection(trip: Trip): PlanPart {
  if (trip.brief.kind === "itinerary") return { stays: chooseStays(trip) };
  const options = trip.brief.stops.flatMap(({ place }) => stayOptions(trip, place.name));
  return { stays: options.map((option) => ({ ...option, first_day: 1, nights: 0 })) };
}
