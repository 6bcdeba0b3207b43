import type { Plan } from "@tripmate/contracts";
import { assemble } from "./assemble.ts";
import { frameDays } from "./frame.ts";
import { fillDays } from "./schedule.ts";
import { tasteOf } from "./taste.ts";
import type { Trip } from "./trip.ts";
import type { FilledDay } from "./visit.ts";
import { honourWishes } from "./wishes.ts";

export function composeByRules(trip: Trip): Plan {
  const taste = tasteOf(trip);
  const days = frameDays(trip, taste.hoursPerDay).map((slot): FilledDay => ({ slot, visits: [] }));
  honourWishes(trip, taste, days);
  fillDays(trip, taste, days);
  return assemble(trip, days);
}
