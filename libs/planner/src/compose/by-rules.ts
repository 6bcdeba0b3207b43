import type { Plan } from "@tripmate/contracts";
import { assemble } from "./assemble.ts";
import { frameDays } from "./frame.ts";
import { fillDays } from "./schedule.ts";
import { tasteOf } from "./taste.ts";
import type { Trip } from "./trip.ts";
import { emptyDays } from "./visit.ts";
import { honourWishes } from "./wishes.ts";

export function composeByRules(trip: Trip): Plan {
  const taste = tasteOf(trip);
  const days = emptyDays(frameDays(trip, taste.hoursPerDay));
  honourWishes(trip, taste, days);
  fillDays(trip, taste, days);
  return assemble(trip, days);
}
