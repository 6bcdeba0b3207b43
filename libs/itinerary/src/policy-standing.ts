// How a plan stands against its policy: its whole cost, and what the caps did to it.
import type { PolicyStanding } from "@tripmate/contracts";
import { roomStyle } from "@tripmate/travel/costs";
import { pickedStay } from "@tripmate/travel/edits/in-force";
import { inPolicyCurrency } from "@tripmate/travel/policy/caps";
import { listed } from "@tripmate/travel/render/text";
import { FOR_APPROVERS, allOf } from "@tripmate/travel/requirements";
import { hasNoRate } from "@tripmate/travel/stay-terms";
import { mealCapAt } from "./choosing/meal-cap.ts";
import type { Item } from "./choosing/outgoings.ts";
import { roomCapAt } from "./choosing/room-cap.ts";
import { unpaidOf } from "./costing.ts";
import type { ChosenTrip } from "./trip.ts";

/** `items` are all of the trip's costs, whether or not its budget counts them. Null if unknown. */
export function standingOf(
  { brief, choice }: ChosenTrip,
  items: readonly Item[] | null,
): PolicyStanding | undefined {
  if (!brief.policy) return undefined;
  const { version, currency } = brief.policy;
  const booked = allOf(brief.requirements, "booked");
  const amount = items && inPolicyCurrency(unpaidOf(brief, items), choice.tariff, brief);
  if (amount === null) return { version, total: null, fully_costed: false };
  const leavesOut =
    !brief.origin || booked.length > 0 || choice.stays.some((stay) => hasNoRate(stay, brief));
  return { version, total: { amount, currency }, fully_costed: !leavesOut };
}

/** Says where an estimate is in a plainer style than the rest, to keep to a cap. */
export function stepsDown(trip: ChosenTrip): string[] {
  const { brief, choice } = trip;
  const { tariff, estimatesIn: style, stays, meals } = choice;
  if (!brief.policy || !tariff.isCosted) return [];
  return brief.stops.flatMap((stop) => {
    const place = stop.place.name;
    const roomsIn = roomCapAt(stop, trip, tariff).styleFor(style);
    const mealsIn = mealCapAt(stop, trip, tariff).styleFor(style);
    const estimatesRooms = stays.some(
      (stay) => stay.place === place && stay.cost && !stay.option_id && !pickedStay(place, brief),
    );
    const estimatesMeals = meals.some((meal) => meal.place === place && !meal.isQuoted);
    const plainer = [
      ...(estimatesRooms && roomsIn !== roomStyle(brief, style) ? [`${roomsIn} rooms`] : []),
      ...(estimatesMeals && mealsIn !== style ? [`${mealsIn} meals`] : []),
    ];
    if (plainer.length === 0) return [];
    return `${FOR_APPROVERS.stepDown} ${place} is costed with ${listed(plainer)}.`;
  });
}
