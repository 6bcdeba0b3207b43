// The restaurants that a trip can use: none twice, and each cuisine that was asked for at least once.
import { Meal, type Stop, type Venue } from "@tripmate/contracts";
import { isRemoved } from "@tripmate/travel/edits/in-force";
import { distanceKm } from "@tripmate/travel/geo";
import { LIMITED_MOBILITY } from "@tripmate/travel/interests";
import { nameKey } from "@tripmate/travel/names";
import { allOf } from "@tripmate/travel/requirements";
import { isRestaurantMeant, servesCuisine } from "@tripmate/travel/stay-terms";
import { sum } from "@tripmate/travel/sum";
import type { Trip } from "../trip.ts";
import { bookkeeping, BREACH, type Constraints, type Option } from "./option.ts";
import type { Tariff } from "./tariff.ts";

/** A stop's restaurants. */
export interface Menu {
  entries: {
    restaurant: Venue;
    /** What the party pays, in any style. Undefined if it has no price. */
    bill: (() => number) | undefined;
    /** Which of the cuisines asked for it serves, as one text. */
    cuisines: string;
    /** As a share of a usual bill, for each need that it is not known to meet. */
    drawback: number;
    terms: Option["terms"];
  }[];
  /** How many meals may take one of them. */
  mostMeals: number;
}

const FARTHEST_KM = 50;
const NEED_DRAWBACK = 1;

/** Neighbouring stops may be offered the same restaurant, and two suppliers may use one id. */
const keyOf = ({ id, name }: Venue) => `${id} ${name}`;

export function restaurantsAt({ place }: Stop, { brief, findings }: Trip): Venue[] {
  const found = findings.itinerary_agent?.places.find((one) => one.place === place.name);
  const needsAccess = allOf(brief.requirements, "need").some(({ name }) =>
    LIMITED_MOBILITY.test(nameKey(name)),
  );
  const unwanted = allOf(brief.requirements, "avoid").filter((one) => !one.place && !one.stop);
  return (found?.restaurants ?? []).filter(
    (restaurant) =>
      distanceKm(place, restaurant.at ?? place) <= FARTHEST_KM &&
      !(needsAccess && restaurant.wheelchair === false) &&
      !isRemoved(restaurant.name, place.name, brief) &&
      !unwanted.some(({ name }) => isRestaurantMeant(name, restaurant)),
  );
}

export function menusOf(trip: Trip, tariff: Tariff, constraints: Constraints) {
  const { stops, requirements, travellers } = trip.brief;
  const wanted = [...new Set(allOf(requirements, "cuisine").map(({ name }) => name))];
  const needs = allOf(requirements, "need").map(({ name }) => name);
  const byStop = stops.map((stop) => ({ stop, restaurants: restaurantsAt(stop, trip) }));
  const keys = byStop.flatMap(({ restaurants }) => restaurants.map(keyOf));
  const areShared = new Set(keys).size < keys.length;
  const options: Option[] = [];

  function entryOf(restaurant: Venue): Menu["entries"][number] {
    const [once, eaten] = [`once at ${keyOf(restaurant)}`, `eaten at ${keyOf(restaurant)}`];
    const served = wanted.filter((name) => servesCuisine(restaurant.cuisines, name));
    if (served.length > 0 && !constraints.has(eaten)) {
      constraints.set(eaten, { min: 0 });
      const covered = served.map((name): [string, number] => [`cuisine ${name}`, 1]);
      options.push(bookkeeping([[eaten, -1], ...covered]));
    }
    constraints.set(once, { max: 1 });
    const meets = (need: string) =>
      LIMITED_MOBILITY.test(nameKey(need))
        ? restaurant.wheelchair
        : servesCuisine(restaurant.cuisines, need);
    const price = tariff.priceOf(restaurant);
    return {
      restaurant,
      bill: price === undefined ? undefined : () => price * travellers,
      cuisines: served.join(),
      drawback: needs.filter((need) => !meets(need)).length * NEED_DRAWBACK,
      terms: [once, ...(served.length > 0 ? [eaten] : [])].map((name) => [name, 1]),
    };
  }

  const mealsAt = ({ nights }: Stop) => (nights + 1) * Meal.options.length;
  const menus = byStop.map(({ stop, restaurants }): Menu => ({
    entries: restaurants.map(entryOf),
    mostMeals: areShared ? sum(stops.map(mealsAt)) : mealsAt(stop),
  }));
  for (const name of keys.length > 0 ? wanted : []) {
    constraints.set(`cuisine ${name}`, { min: 1 });
    options.push(bookkeeping([[`cuisine ${name}`, 1]], BREACH.broken));
  }
  return { menus, options };
}
