import type { Brief, FlightFindings, Leg, Place, Source, Stop, Tour } from "@tripmate/contracts";
import { flightBetween, flyingHours, type FlightEnd } from "./flights.ts";
import { distanceKm } from "./geo.ts";
import {
  groundWayBy,
  hoursAt,
  isWellServed,
  likeliestGroundWay,
  SHORT_RIDE_KM,
  type GroundWay,
  type Vehicle,
} from "./ground.ts";
import { doorToDoorHours, wayOf } from "./journey-times.ts";
import { crossesWater, lacksAirport } from "./landmass.ts";
import { cabinFor, estimatedTrainHours, isShortByRail, keepsToRail } from "./policy/journeys.ts";
import { allOf } from "./requirements.ts";

type Gateways = FlightFindings["gateways"];
type Way = Vehicle | "flight";

/** One leg before its way is settled. `tour` is the touring route that it is a part of. */
interface Journey {
  from: FlightEnd;
  to: FlightEnd;
  day: number;
  tour: Tour | undefined;
}

export const BY_DISTANCE: Source = { kind: "estimate", name: "Estimated from distance", url: null };

/** In the order in which they are tried when the usual way is ruled out. */
const WAYS = ["train", "bus", "car", "ferry", "flight"] as const;
const SAME_TOWN_KM = 15;
const ALTERNATIVES = { most: 2, longestHours: 8, shortestFlightKm: 250, flightSlackHours: 2 };

function isSameTown(one: Place, other: Place): boolean {
  const km = distanceKm(one, other);
  return km <= SAME_TOWN_KM && !crossesWater(one, other, km);
}

function journeysOf({ origin, stops, days }: Brief, gateways: Gateways): Journey[] {
  const airportOf = (name: string) => gateways.find(({ place }) => place === name)?.airport ?? null;
  const endAt = (place: Place): FlightEnd => ({ place, airport: airportOf(place.name) });

  /** A round tour is left from the airport of the town in which it began. */
  function leaving({ place, tour }: Stop, next: Stop | undefined): FlightEnd {
    const via = tour?.loops && next?.tour?.name !== tour.name ? tour.gateway : place.name;
    const airport = airportOf(via);
    return via !== place.name && airport ? { place, airport, via } : endAt(place);
  }
  /** A stop that was added in the midst of a tour is reached in the tour's way too. */
  function tourInto(index: number): Tour | undefined {
    const ahead = stops.slice(index).flatMap(({ tour }) => tour ?? []);
    const behind = stops.slice(0, index).map(({ tour }) => tour?.name);
    return ahead.find(({ name, gateway }) => behind.includes(name) || gateway === origin?.name);
  }

  const isAway = ({ place }: Stop) => origin && !isSameTown(origin, place);
  const journeys = stops.flatMap((stop, index): Journey[] => {
    const previous = stops[index - 1];
    const from = previous ? leaving(previous, stop) : origin && isAway(stop) && endAt(origin);
    const day = Math.max(1, stop.first_day);
    return from ? [{ from, to: endAt(stop.place), day, tour: tourInto(index) }] : [];
  });
  const last = stops.at(-1);
  if (!origin || !last || !isAway(last)) return journeys;
  const tour = last.tour?.loops && last.tour.gateway === origin.name ? last.tour : undefined;
  const day = Math.max(1, days);
  return [...journeys, { from: leaving(last, undefined), to: endAt(origin), day, tour }];
}

function legOf({ from, to, day }: Journey) {
  const distance_km = Math.round(distanceKm(from.place, to.place));
  const ends = { from: from.place.name, to: to.place.name };
  return { ...ends, day, distance_km, airlines: [], source: BY_DISTANCE };
}

function onTheGround(journey: Journey, { by, hours, note }: GroundWay): Leg {
  const airports = { from_airport: null, to_airport: null };
  return { ...legOf(journey), mode: "ground", ...(by && { by }), ...airports, hours, note };
}

function byAir(journey: Journey, brief: Brief): Leg {
  const { from, to } = journey;
  const cabin = cabinFor(flyingHours(distanceKm(from.place, to.place)), brief);
  return { ...legOf(journey), mode: "flight", ...flightBetween(from, to, cabin) };
}

const shareAirport = ({ from, to }: Journey): boolean =>
  from.airport !== null && from.airport.iata === to.airport?.iata;

/** Null where it cannot be made in that way. */
function legBy(way: Way, journey: Journey, brief: Brief): Leg | null {
  const { from, to, tour } = journey;
  const km = distanceKm(from.place, to.place);
  if (way === "flight") {
    return km > SHORT_RIDE_KM && !shareAirport(journey) ? byAir(journey, brief) : null;
  }
  const ground = groundWayBy(way, from.place, to.place);
  const pace = tour?.by === way ? tour.km_per_hour : undefined;
  return ground && onTheGround(journey, pace ? { ...ground, hours: hoursAt(pace, km) } : ground);
}

function usualLeg(journey: Journey, brief: Brief): Leg {
  const onTour = journey.tour?.by && legBy(journey.tour.by, journey, brief);
  if (onTour) return onTour;
  const ground = likeliestGroundWay(journey.from.place, journey.to.place);
  const staysDown = ground.isUsual || shareAirport(journey);
  return staysDown ? onTheGround(journey, ground) : byAir(journey, brief);
}

function waysAskedFor({ from, to }: Journey, { origin, requirements }: Brief) {
  const isLocal = from.place !== origin && to.place !== origin;
  const modes = allOf(requirements, "mode").filter(({ local }) => isLocal || !local);
  const avoided = modes.filter(({ wanted }) => !wanted).map(({ mode }) => mode);
  const wanted = modes.map(({ mode }) => mode).filter((mode) => !avoided.includes(mode));
  return { wanted, avoided };
}

function trainByPolicy(journey: Journey, brief: Brief): Leg | null {
  if (!keepsToRail(brief)) return null;
  const hours = estimatedTrainHours(journey.from.place, journey.to.place);
  return isShortByRail(hours, brief) ? legBy("train", journey, brief) : null;
}

/** The way that the requirements ask for, where it can be had, or else the usual one. */
function planLeg(journey: Journey, brief: Brief): Leg {
  const usual = usualLeg(journey, brief);
  const way = wayOf(usual);
  const { wanted, avoided } = waysAskedFor(journey, brief);
  // A leg "by road or rail" has no one vehicle, so any that is ruled out could be meant.
  const isRuledOut = way ? avoided.includes(way) : avoided.some((mode) => mode !== "flight");
  const left = isRuledOut ? WAYS.filter((other) => !avoided.includes(other)) : [];
  const [asked] = [...wanted, ...left].flatMap((other) => legBy(other, journey, brief) ?? []);
  const leg = asked ?? usual;
  return (leg.mode === "flight" && trainByPolicy(journey, brief)) || leg;
}

/**
 * The journey out, between stops and home, leaving out the first and last when the origin is
 * unknown. Airports come from `gateways` by place name, the origin's included.
 */
export function planLegs(brief: Brief, gateways: Gateways): Leg[] {
  return journeysOf(brief, gateways).map((journey) => planLeg(journey, brief));
}

function isSensible(other: Leg, leg: Leg, { from, to }: Journey): boolean {
  if (other.by) {
    // Such a leg already stands for the train and the bus.
    const addsNothing = wayOf(leg) === undefined && other.by !== "car";
    const isBearable = other.hours <= ALTERNATIVES.longestHours;
    return !addsNothing && isBearable && isWellServed(other.by, from.place, to.place);
  }
  const isWorthAFlight = leg.by === "ferry" || other.distance_km >= ALTERNATIVES.shortestFlightKm;
  const keepsUp = doorToDoorHours(other) <= doorToDoorHours(leg) + ALTERNATIVES.flightSlackHours;
  return isWorthAFlight && keepsUp && ![from.place, to.place].some(lacksAirport);
}

/**
 * Up to two other sensible ways to make a leg of this brief, the quickest first. There is none for
 * a driving route, nor for a leg that goes in the only way that was asked for.
 */
export function otherWays(brief: Brief, leg: Leg, gateways: Gateways): Leg[] {
  const journey = journeysOf(brief, gateways).find(
    ({ from, to }) => from.place.name === leg.from && to.place.name === leg.to,
  );
  const way = wayOf(leg);
  if (!journey || (journey.tour?.by === "car" && way === "car")) return [];
  const { wanted, avoided } = waysAskedFor(journey, brief);
  const open = way && wanted.includes(way) ? wanted : WAYS;
  return [...new Set(open)]
    .filter((other) => other !== way && !avoided.includes(other))
    .flatMap((other) => legBy(other, journey, brief) ?? [])
    .filter((other) => isSensible(other, leg, journey))
    .toSorted((a, b) => doorToDoorHours(a) - doorToDoorHours(b))
    .slice(0, ALTERNATIVES.most);
}
