// Follows the guide's touring routes, such as the Golden Triangle.
import type { Place, Stop, Tour } from "@tripmate/contracts";
import { contains, isSamePlace } from "@tripmate/travel/places";
import { counted, listed } from "@tripmate/travel/render/text";
import { allOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import type { Outline } from "@tripmate/reading/outline";
import { isAskedFor, isAvoided, locatedIn, type Destination } from "./asked-places.ts";
import { inAtlas, type StopTools } from "./candidates.ts";
import { apportion, type ProposedStop } from "./share-days.ts";

export interface TouringRoute {
  /** The destination that asks for it. */
  asked: Destination;
  tour: Omit<Tour, "gateway">;
  usualDays: number;
  fewestDays: number;
  /** A trip shorter than `fromDays` gives the stop up. */
  stops: { place: Place; nights: number; fromDays: number }[];
}

/** What each stop gets when there is no time for the whole route. */
const DAYS_PER_STOP = 2;

async function routeOf(asked: Destination, tools: StopTools): Promise<TouringRoute[]> {
  const { name, country, kind } = asked.place;
  const found = kind === "region" ? await tools.call("get_route", { name, country }) : null;
  const route = found?.ok ? found.value.route : null;
  if (!route) return [];
  const { loops, by, km_per_hour, usual_days: usualDays, fewest_days: fewestDays } = route;
  const located = await inAtlas(route.stops, asked.place, tools);
  const stops = located.map(({ place, nights, from_days: fromDays }) => ({
    place,
    nights,
    fromDays,
  }));
  const tour = { name, loops, ...(by && { by }), ...(km_per_hour && { km_per_hour }) };
  return [{ asked, tour, usualDays, fewestDays, stops }];
}

/** The touring routes among the trip's destinations. */
export async function findRoutes(outline: Outline, tools: StopTools): Promise<TouringRoute[]> {
  return (await Promise.all(locatedIn(outline).map((asked) => routeOf(asked, tools)))).flat();
}

type Routes = readonly TouringRoute[];

export const routeNamed = (name: string, routes: Routes) =>
  routes.find(({ asked }) => asked.name === name);

export const liesOnRoute = (place: Place, routes: Routes): boolean =>
  routes.some(({ stops }) => stops.some((stop) => isSamePlace(stop.place, place)));

export const holdsRoute = (area: Place, routes: Routes): boolean =>
  routes.some(({ asked }) => contains(area, asked.place));

/** For settling a length that is not given: a route counts with its usual days, and only once. */
export function withUsualLengths(outline: Outline, routes: Routes): Outline {
  const destinations = outline.destinations.flatMap((one) => {
    const route = routeNamed(one.name, routes);
    const usual = route && { count: route.usualDays, unit: "days" as const };
    if (usual) return { ...one, stay: one.stay ?? usual };
    const isCounted =
      one.place && (liesOnRoute(one.place, routes) || holdsRoute(one.place, routes));
    return isCounted ? [] : one;
  });
  return { ...outline, destinations };
}

/** The route without the travellers' home and what they rule out, each of which spares a day. */
function openPartOf({ stops, fewestDays }: TouringRoute, outline: Outline) {
  const isHome = (place: Place) => outline.origin !== null && isSamePlace(outline.origin, place);
  const open = stops.filter(({ place }) => !isHome(place) && !isAvoided(place, outline));
  const spared = stops.filter((stop) => stop.fromDays <= fewestDays && !open.includes(stop));
  return { open, fewestDays: fewestDays - spared.length };
}

/** A town on the route stands for itself if the route's time or its turn is given apart from it. */
function destinationServedBy(place: Place, { asked }: TouringRoute, outline: Outline): string {
  const isNamed = outline.destinations.some(({ name }) => name === place.name);
  const isOrdered = allOf(outline.requirements, "order").some(
    ({ names }) => names.includes(place.name) && names.includes(asked.name),
  );
  return isNamed && (asked.stay !== null || isOrdered) ? place.name : asked.name;
}

/** The stops that suit so many days, with their nights as weights. Too few days get the first ones. */
export function stopsAlong(route: TouringRoute, days: number, outline: Outline): ProposedStop[] {
  const { open, fewestDays } = openPartOf(route, outline);
  const suits = ({ fromDays }: { fromDays: number }) =>
    fromDays <= Math.max(days, route.fewestDays);
  const room = days < fewestDays ? Math.ceil(days / DAYS_PER_STOP) : Infinity;
  const suited = open.filter(suits).slice(0, room);
  const chosen = open.filter((stop) => suited.includes(stop) || isAskedFor(stop.place, outline));
  const nights = apportion(
    days - 1,
    chosen.map((stop) => ({ weight: stop.nights })),
  );
  const tour = { ...route.tour, gateway: route.stops.find(suits)?.place.name ?? route.asked.name };
  return chosen.map(({ place }, index) => ({
    place,
    destination: destinationServedBy(place, route, outline),
    weight: nights[index] ?? 1,
    stay: null,
    tour,
  }));
}

/** One sentence for each route that the trip has too few days for. */
export function routesCutShort(routes: Routes, stops: readonly Stop[], outline: Outline): string[] {
  return routes.flatMap((route) => {
    const along = stops.filter(({ tour }) => tour?.name === route.tour.name);
    const days = sum(along.map(({ nights }) => nights)) + 1;
    const { fewestDays } = openPartOf(route, outline);
    if (along.length === 0 || days >= fewestDays) return [];
    const towns = listed(along.map(({ place }) => place.name));
    const needs = `it needs at least ${fewestDays}, and usually gets ${route.usualDays}`;
    return `${route.tour.name} does not fit in ${counted(days, "day")}: ${needs}. The plan covers only ${towns}.`;
  });
}
