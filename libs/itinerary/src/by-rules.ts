import type { Plan } from "@tripmate/contracts";
import { assemble } from "./assemble.ts";
import { likelyLegs } from "./choosing/index.ts";
import { NOTHING_KEPT } from "./choosing/kept.ts";
import { frameDays } from "./frame.ts";
import { fillDays } from "./schedule.ts";
import { settle } from "./settle.ts";
import { tasteOf } from "./taste.ts";
import type { Trip } from "./trip.ts";
import { emptyDays } from "./visit.ts";
import { honourWishes } from "./wishes.ts";

export function composeByRules(trip: Trip): Plan {
  const taste = tasteOf(trip);
  const days = emptyDays(frameDays(trip, likelyLegs(trip, NOTHING_KEPT), taste.hoursPerDay));
  honourWishes(trip, taste, days);
  fillDays(trip, taste, days);
  return assemble(settle(trip, days, NOTHING_KEPT));
}
