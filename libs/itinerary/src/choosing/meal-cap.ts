// What the meals at a stop may cost. Each meal has its usual share of the day's cap.
import { Meal, type Stop, type TravelStyle } from "@tripmate/contracts";
import { MEAL_TIMES } from "@tripmate/travel/meals";
import { roundEstimate } from "@tripmate/travel/money";
import { sum } from "@tripmate/travel/sum";
import type { Trip } from "../trip.ts";
import { shareOfCap, styleInsistedOn, styleWithin, UNCAPPED } from "./caps.ts";
import type { Tariff } from "./tariff.ts";

export function mealCapAt({ place }: Stop, { brief }: Trip, tariff: Tariff) {
  const usualPrice = (meal: Meal, style: TravelStyle) =>
    roundEstimate(tariff.usual(place.name, style).food * MEAL_TIMES[meal].share);
  const usualDay = (style: TravelStyle) => sum(Meal.options.map((meal) => usualPrice(meal, style)));
  const ofCap = shareOfCap("meal_cap", place.name, brief, tariff);
  const insisted = styleInsistedOn("meals", brief);
  const share = insisted && ofCap(usualDay(insisted)) > 1 ? UNCAPPED : ofCap;
  const styleFor = (wanted: TravelStyle) => styleWithin(wanted, (style) => share(usualDay(style)));
  return {
    /** The style in which meals are estimated, when the rest of the trip is in `wanted`. */
    styleFor,
    /** An adult's. */
    estimate: (meal: Meal, wanted: TravelStyle) => usualPrice(meal, styleFor(wanted)),
    /** Whether the party's bill is more than that meal's share. */
    isOver: (meal: Meal, bill: number) =>
      share(bill / brief.travellers / MEAL_TIMES[meal].share) > 1,
  };
}

export type MealCap = ReturnType<typeof mealCapAt>;
