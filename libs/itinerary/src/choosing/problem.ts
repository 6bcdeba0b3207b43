// A trip as one program: every option, and every constraint between them.
import { sum } from "@tripmate/travel/sum";
import { isDayTrip } from "../timetable/day.ts";
import { doorsWithoutLegs } from "../timetable/meal-times.ts";
import { sightsAt, type Trip } from "../trip.ts";
import { fits, type FilledDay, type Visit } from "../visit.ts";
import { constrainJourneys } from "./journey-constraints.ts";
import { journeyOptions, type LegOptions } from "./journeys.ts";
import type { Kept } from "./kept.ts";
import { mealOptions, type Way } from "./meal-slots.ts";
import { bookkeeping, type Constraints, type Option } from "./option.ts";
import { outgoings, ticketsAt } from "./outgoings.ts";
import { menusOf } from "./restaurants.ts";
import { roomCapAt } from "./room-cap.ts";
import { stayOptions } from "./stays.ts";
import { tariffOf, type Tariff } from "./tariff.ts";

/** Giving up a sight is this many times worse than the money that it saves, and some more. */
const GIVING_UP = { perDollar: 3, each: 60 };

/** A sight with a price can go to save money, unless it was asked for or would leave its day empty. */
function ticketOptions(
  trip: Trip,
  days: readonly FilledDay[],
  tariff: Tariff,
  constraints: Constraints,
) {
  const priceOf = (visit: Visit) =>
    tariff.counts("activities") ? (ticketsAt(visit, trip, tariff) ?? 0) : 0;
  const options: Option[] = [];
  const skips = new Map<Option, Visit>();
  const taken = new Set(days.flatMap(({ visits }) => visits.map(({ name }) => name)));
  for (const { frame, visits } of days) {
    const [cheapest] = visits.toSorted((a, b) => priceOf(a) - priceOf(b));
    const standIn =
      cheapest && priceOf(cheapest) > 0
        ? sightsAt(trip, frame.place.name).find(
            (sight) =>
              priceOf(sight) === 0 &&
              !taken.has(sight.name) &&
              !isDayTrip(sight) &&
              fits(frame, [sight]),
          )
        : undefined;
    if (standIn) taken.add(standIn.name);
    for (const visit of visits.filter((one) => priceOf(one) > 0)) {
      const name = `${visit.name} on day ${frame.day}`;
      constraints.set(name, { min: 1 });
      const ticket = { ...bookkeeping([[name, 1]]), wholeByItself: true };
      options.push({ ...ticket, costIn: () => priceOf(visit) });
      if (visit.isWished || (visit === cheapest && !standIn)) continue;
      const regret = (priceOf(visit) / tariff.perUsd) * GIVING_UP.perDollar + GIVING_UP.each;
      skips.set({ ...ticket, regret }, visit);
    }
  }
  return { options: [...options, ...skips.keys()], skips };
}

function waysOf(leg: LegOptions | undefined, fixed: Way, followsAStop: boolean): Way[] {
  return leg?.options.map((option) => ({ ...option.times, followsAStop, option })) ?? [fixed];
}

/** `days` are the sights as planned so far, which bear on the meals and the costs. */
export function problemOf(trip: Trip, days: readonly FilledDay[], kept: Kept) {
  const { brief } = trip;
  const tariff = tariffOf(trip);
  const constraints: Constraints = new Map([["outgoings", { equal: 1 }]]);
  const legs = journeyOptions(trip, tariff, kept);
  const journeys = constrainJourneys(legs, constraints);
  const restaurants = menusOf(trip, tariff, constraints);
  const door = doorsWithoutLegs(brief);

  const stops = brief.stops.map((stop, at) => {
    const arriving = legs.find(({ estimate }) => estimate.to === stop.place.name);
    const leaving = legs.find(({ estimate }) => estimate.from === stop.place.name);
    const cap = roomCapAt(stop, trip, tariff);
    const { stays, options } = stayOptions(
      { trip, stop, tariff, kept, cap },
      arriving,
      constraints,
    );
    const setting = {
      trip,
      stop,
      tariff,
      kept,
      stays,
      menu: restaurants.menus[at] ?? { entries: [], mostMeals: 0 },
      arrivals: waysOf(arriving, door, at > 0),
      departures: waysOf(leaving, door, false),
      visitsOn: (day: number) =>
        days[day - 1]?.frame.place === stop.place ? (days[day - 1]?.visits ?? []) : [],
    };
    return { stays, options, meals: mealOptions(setting, constraints) };
  });

  const tickets = ticketOptions(trip, days, tariff, constraints);
  const rest: Option = {
    ...bookkeeping([["outgoings", 1]]),
    costIn(style) {
      const items = Object.values(outgoings(trip, days, tariff, style)).flat();
      return sum(items.map(({ category, amount }) => (tariff.counts(category) ? amount : 0)));
    },
  };
  const meals = stops.flatMap((stop) => stop.meals);
  const variables = [
    ...journeys,
    ...stops.flatMap(({ options }) => options),
    ...meals,
    ...restaurants.options,
    ...tickets.options,
    rest,
  ];
  return {
    variables,
    constraints,
    tariff,
    legs,
    stays: stops.map(({ stays }) => stays),
    meals,
    skips: tickets.skips,
  };
}

export type Problem = ReturnType<typeof problemOf>;
