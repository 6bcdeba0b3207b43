import type { Plan } from "@tripmate/contracts";
import { assemble } from "@tripmate/itinerary/assemble";
import { frameDays } from "@tripmate/itinerary/frame";
import { fillDays } from "@tripmate/itinerary/schedule";
import { tasteOf } from "@tripmate/itinerary/taste";
import type { Trip } from "@tripmate/itinerary/trip";
import { emptyDays } from "@tripmate/itinerary/visit";
import { honourWishes } from "@tripmate/itinerary/wishes";

export function composeByRules(trip: Trip): Plan {
  const taste = tasteOf(trip);
  const days = emptyDays(frameDays(trip, taste.hoursPerDay));
  honourWishes(trip, taste, days);
  fillDays(trip, taste, days);
  return assemble(trip, days);
}
