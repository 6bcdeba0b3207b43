import {
  stayListings,
  wishedStay,
  type PlanPart,
  type SectionInput,
} from "@tripmate/itinerary/trip";
import { isBooked } from "@tripmate/travel/requirements";

/** An answer chooses nothing, and lists the first few options. A booked stay is shown only by name. */
export function staySection(trip: SectionInput): PlanPart {
  const { brief, findings, choice } = trip;
  if (!choice) {
    const options = brief.stops.flatMap(({ place }) => stayListings(trip, place.name));
    return { stays: options.map((option) => ({ ...option, first_day: 1, nights: 0 })) };
  }
  const booked = isBooked(brief.requirements, "stays");
  return {
    stays: choice.stays.filter(({ place }) => !booked || wishedStay(trip, place)),
    gaps: findings.hotel_agent?.searches?.flatMap(({ gaps }) => gaps) ?? [],
  };
}
