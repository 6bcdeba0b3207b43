// The ways of having one meal: each restaurant that is open, or somewhere unnamed.
import {
  type Meal,
  type Coordinates,
  type Span,
  type Stop,
  TravelStyle,
  type Venue,
} from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { MEAL_TIMES } from "@tripmate/travel/meals";
import { adultPrices } from "@tripmate/travel/party";
import { common, openOn, startsWithin } from "@tripmate/travel/spans";
import { isDayTrip } from "../timetable/day.ts";
import { bestTime, takesLunchAlong } from "../timetable/sight-hours.ts";
import type { Trip } from "../trip.ts";
import type { Visit } from "../visit.ts";
import { changeRegret, type Kept } from "./kept.ts";
import { mealCapAt, type MealCap } from "./meal-cap.ts";
import { NO_COST, priceRegret, type Option } from "./option.ts";
import type { Menu } from "./restaurants.ts";
import type { Tariff } from "./tariff.ts";

export interface MealOption extends Option {
  day: number;
  meal: Meal;
  place: string;
  /** Absent for a meal wherever the travellers find themselves. */
  restaurant?: Venue;
  /** The minutes of the day at which it can start. */
  starts: Span[];
  /** What the party pays, whether or not the total counts it. */
  billIn: (style: TravelStyle) => number;
  isQuoted: boolean;
}

export interface Dining {
  trip: Trip;
  stop: Stop;
  tariff: Tariff;
  kept: Kept;
  menu: Menu;
  visitsOn: (day: number) => readonly Visit[];
}

/** As shares of a usual bill. Few restaurants open for breakfast, so unknown hours count most then. */
const DRAWBACKS = {
  perKm: 0.25,
  unpriced: 0.2,
  hoursUnknown: { breakfast: 1, lunch: 0.2, dinner: 0.2 },
};

const OVER_CAP_REGRET = 500;

/** Where the travellers are likely to be before a meal. */
function whereabouts(meal: Meal, visits: readonly Visit[], centre: Coordinates): Coordinates[] {
  const isAround = (visit: Visit) =>
    !isDayTrip(visit) && (bestTime(visit) === "evening" ? "dinner" : "lunch") === meal;
  const positions = visits.filter(isAround).flatMap(({ at }) => at ?? []);
  return positions.length > 0 ? positions : [centre];
}

/** One meal on one day. */
interface Slot {
  name: string;
  day: number;
  meal: Meal;
  starts: Span[];
}

function usualBills(meal: Meal, cap: MealCap, { brief }: Trip): (style: TravelStyle) => number {
  const payers = adultPrices(brief, "food");
  const bills = TravelStyle.options.map((style) => Math.round(cap.estimate(meal, style) * payers));
  return (style) => bills[TravelStyle.options.indexOf(style)] ?? 0;
}

/** Each adds to the constraints `name` and `one name`, which have the meal eaten once. */
export function optionsFor({ name, day, meal, starts }: Slot, setting: Dining): MealOption[] {
  const { trip, stop, tariff, kept, menu } = setting;
  const { style } = trip.brief;
  const place = stop.place.name;
  const visits = setting.visitsOn(day);
  const cap = mealCapAt(stop, trip, tariff);
  const usualBill = usualBills(meal, cap, trip);
  const usual = usualBill(style);
  const isCounted = tariff.counts("food");
  const before = kept.meal(place, day - stop.first_day, meal);
  const around = whereabouts(meal, visits, stop.place);
  const isOnOuting =
    meal === "lunch" && visits.some((visit) => isDayTrip(visit) && takesLunchAlong(visit, day));
  const ownTerms: Option["terms"] = [
    [name, 1],
    [`one ${name}`, 1],
  ];

  const options: MealOption[] = [];
  const overCap: MealOption[] = [];
  for (const { restaurant, bill, drawback, terms, cuisines } of isOnOuting ? [] : menu.entries) {
    const isOverCap = bill !== undefined && cap.isOver(meal, bill());
    if (isOverCap && (!cuisines || trip.brief.policy?.prevails)) continue;
    const hours = openOn(restaurant.open, day);
    const own = hours ? common(starts, startsWithin(hours, MEAL_TIMES[meal].minutes)) : starts;
    if (own.length === 0) continue;
    const { at } = restaurant;
    const km = at ? Math.min(...around.map((position) => distanceKm(position, at))) : 1;
    const drawbacks =
      km * DRAWBACKS.perKm +
      drawback +
      (bill ? 0 : DRAWBACKS.unpriced) +
      (hours ? 0 : DRAWBACKS.hoursUnknown[meal]);
    const billIn = bill ?? usualBill;
    const regret = priceRegret(billIn(style), usual, style) + drawbacks * usual;
    (isOverCap ? overCap : options).push({
      day,
      meal,
      place,
      restaurant,
      billIn,
      starts: own,
      isQuoted: bill !== undefined,
      terms: terms.concat(ownTerms),
      family: { name: cuisines ? `${name} ${cuisines}` : name, size: menu.mostMeals },
      wholeByItself: true,
      breach: 0,
      regret: regret / tariff.perUsd + changeRegret(before, restaurant),
      costIn: isCounted ? billIn : NO_COST,
    });
  }

  // To the solver a meal with no name is worse and dearer than any other, so that it is a last resort.
  const surcharge = options.length > 0 ? tariff.perUsd : 0;
  const dearest = Math.max(0, ...options.map(({ billIn }) => billIn("budget")));
  const worst = Math.max(0, ...options.map(({ regret }) => regret + usual / tariff.perUsd));
  options.push({
    day,
    meal,
    place,
    starts,
    billIn: usualBill,
    isQuoted: false,
    terms: [...ownTerms],
    wholeByItself: true,
    breach: 0,
    regret: worst * 2,
    costIn: isCounted ? (costed) => Math.max(usualBill(costed), dearest) + surcharge : NO_COST,
    family: { name: `${name} unnamed`, size: 1 },
  });
  // One that is over the cap is taken only as the sole way to a cuisine that was asked for.
  return [
    ...options,
    ...overCap.map((one) => ({ ...one, regret: one.regret + 3 * worst + OVER_CAP_REGRET })),
  ];
}
