import type { Brief, PlanBudget, TravelStyle } from "@tripmate/contracts";
import { allOf, isBooked, lastOf } from "./requirements.ts";

/** A class of hotel that was asked for holds, whatever style the rest is costed in. */
export function roomStyle({ requirements }: Brief, style: TravelStyle): TravelStyle {
  return lastOf(requirements, "hotel_class")?.style ?? style;
}

/** What is paid for already, or lies outside the budget, and so is not costed. */
export function uncosted({ requirements }: Brief): string[] {
  const booked = (["flights", "stays"] as const).filter((what) => isBooked(requirements, what));
  const excluded = allOf(requirements, "budget_excludes").map(({ cost }) => cost);
  return [...new Set([...booked, ...excluded])];
}

/** What the party's rooms cost for an average night. */
export function nightlyCost({ days }: Brief, { items, nights = days - 1 }: PlanBudget): number {
  const rooms = items.find(({ category }) => category === "stays");
  return rooms ? rooms.amount / nights : 0;
}
