// Where to eat. Which meals there are depends on the journeys and the stay, so all are chosen together.
import {
  Meal,
  type Coordinates,
  type Span,
  type Stop,
  TravelStyle,
  type Venue,
} from "@tripmate/contracts";
import { DAY, midnightOf } from "@tripmate/travel/clock";
import { distanceKm } from "@tripmate/travel/geo";
import { MEAL_TIMES } from "@tripmate/travel/meals";
import { roundEstimate } from "@tripmate/travel/money";
import { adultPrices } from "@tripmate/travel/party";
import { common, openOn, startsWithin } from "@tripmate/travel/spans";
import { mealStarts, reachesInTime, staysLongEnough, type Door } from "../timetable/meal-times.ts";
import { isDayTrip } from "../timetable/day.ts";
import { bestTime, takesLunchAlong } from "../timetable/sight-hours.ts";
import type { Trip } from "../trip.ts";
import type { Visit } from "../visit.ts";
import { changeRegret, type Kept } from "./kept.ts";
import { NO_COST, priceRegret, type Constraints, type Option } from "./option.ts";
import type { Menu } from "./restaurants.ts";
import type { StayOption } from "./stays.ts";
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

/** A way of arriving or leaving. `option` is absent when that journey is not ours to choose. */
export type Way = Door & { option?: Option };

export interface Setting {
  trip: Trip;
  stop: Stop;
  tariff: Tariff;
  kept: Kept;
  menu: Menu;
  arrivals: readonly Way[];
  departures: readonly Way[];
  stays: readonly StayOption[];
  visitsOn: (day: number) => readonly Visit[];
}

/** As shares of a usual bill. Few restaurants open for breakfast, so unknown hours count most then. */
const DRAWBACKS = {
  perKm: 0.25,
  unpriced: 0.2,
  hoursUnknown: { breakfast: 1, lunch: 0.2, dinner: 0.2 },
};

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

function usualBills(meal: Meal, { trip, stop, tariff }: Setting): (style: TravelStyle) => number {
  const payers = adultPrices(trip.brief, "food");
  const bills = TravelStyle.options.map((style) => {
    const each = roundEstimate(tariff.usual(stop.place.name, style).food * MEAL_TIMES[meal].share);
    return Math.round(each * payers);
  });
  return (style) => bills[TravelStyle.options.indexOf(style)] ?? 0;
}

function optionsFor({ name, day, meal, starts }: Slot, setting: Setting): MealOption[] {
  const { trip, stop, tariff, kept, menu } = setting;
  const { style } = trip.brief;
  const place = stop.place.name;
  const visits = setting.visitsOn(day);
  const usualBill = usualBills(meal, setting);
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
  for (const { restaurant, bill, drawback, terms, cuisines } of isOnOuting ? [] : menu.entries) {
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
    options.push({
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
  return options;
}

/**
 * No option goes with a way that rules it out. The ways that rule out one option also rule out
 * every option with tighter hours, so their number names them.
 */
function constrainWays(
  name: string,
  options: MealOption[],
  barredBy: (starts: Span[]) => Way[],
  constraints: Constraints,
): void {
  const barring = options.map(({ starts }) => barredBy(starts));
  for (const [at, option] of options.entries()) {
    const barred = barring[at] ?? [];
    if (barred.length === 0) continue;
    const row = `${name} ${barred.length}`;
    if (option.family) option.family.name += row;
    if (constraints.has(row)) continue;
    constraints.set(row, { max: 1 });
    const alike = options.filter((_, other) => (barring[other]?.length ?? 0) >= barred.length);
    for (const one of [...alike, ...barred.flatMap((way) => way.option ?? [])]) {
      one.terms.push([row, 1]);
    }
  }
}

/** Most restaurants leave a meal the same first and last start. */
function onceForEach(find: (starts: Span[]) => Way[]): typeof find {
  const known = new Map<number, Way[]>();
  return (starts) => {
    const key = (starts[0]?.[0] ?? 0) * DAY + (starts.at(-1)?.[1] ?? 0);
    const ways = known.get(key) ?? find(starts);
    known.set(key, ways);
    return ways;
  };
}

function slotOptions(
  day: number,
  meal: Meal,
  setting: Setting,
  constraints: Constraints,
): MealOption[] {
  const { trip, stop, arrivals, departures, stays } = setting;
  const midnight = midnightOf(day);
  const starts = mealStarts(meal, day, trip.brief, setting.visitsOn(day).find(isDayTrip));
  const tooLate = onceForEach((own) =>
    arrivals.filter((way) => !reachesInTime(way, meal, own, midnight)),
  );
  const tooEarly = onceForEach((own) =>
    departures.filter((way) => !staysLongEnough(way, meal, own, midnight)),
  );
  const canBeHad = (own: Span[]) =>
    tooLate(own).length < arrivals.length && tooEarly(own).length < departures.length;
  if (!canBeHad(starts)) return [];

  const name = `${meal} on day ${day} in ${stop.place.name}`;
  let options = optionsFor({ name, day, meal, starts }, setting);
  const isTravelDay =
    arrivals.some(({ ready }) => ready > midnight) ||
    departures.some(({ setsOff }) => setsOff < midnight + DAY);
  if (isTravelDay) {
    options = options.filter((option) => canBeHad(option.starts));
    constrainWays(`${name} after arriving`, options, tooLate, constraints);
    constrainWays(`${name} before leaving`, options, tooEarly, constraints);
  }

  const atTheStay = stays.filter(
    ({ hasBreakfast, nights }) =>
      meal === "breakfast" && hasBreakfast && day > stop.first_day + stop.nights - nights,
  );
  const elsewhere = [...tooLate(starts), ...tooEarly(starts)].flatMap(({ option }) => option ?? []);
  for (const option of [...elsewhere, ...atTheStay]) option.terms.push([name, 1]);
  for (const option of atTheStay) option.terms.push([`one ${name}`, 1]);
  constraints.set(name, { min: 1 }).set(`one ${name}`, { max: 1 });
  return options;
}

/** Every meal at a stop is had, once, unless the travellers are not there or their stay gives it. */
export function mealOptions(setting: Setting, constraints: Constraints): MealOption[] {
  const { stop, trip } = setting;
  const lastDay = Math.min(stop.first_day + stop.days, trip.brief.days);
  const days = Array.from({ length: lastDay - stop.first_day + 1 }, (_, at) => stop.first_day + at);
  return days.flatMap((day) =>
    Meal.options.flatMap((meal) => slotOptions(day, meal, setting, constraints)),
  );
}
