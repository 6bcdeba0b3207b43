import type { Brief, FlightFindings, Leg, Place, Source, TravelMode } from "@tripmate/contracts";
import { distanceKm } from "./geo.ts";
import { crossesWater } from "./landmass.ts";
import { allOf, cabinName, lastOf } from "./requirements.ts";

type Gateways = FlightFindings["gateways"];

export const BY_DISTANCE: Source = { kind: "estimate", name: "Estimated from distance", url: null };

const FAST_RAIL_COUNTRIES = new Set("AT BE CH CN DE ES FR GB IT JP KR NL TW".split(" "));

const MOUNTAIN_ROAD_COUNTRIES = new Set("BO BT CO EC KG LA NP PE TJ".split(" "));

/** Speeds are as the crow flies, so they allow for the route's bends and stops. */
const SURFACE = {
  rail: { maxKm: 600, kmPerHour: 135, note: "By train" },
  road: { maxKm: 350, kmPerHour: 60, note: "By road or rail" },
  mountain: { maxKm: 180, kmPerHour: 25, note: "By slow mountain roads" },
  sea: { maxKm: 90, kmPerHour: 30, note: "By ferry" },
} as const;

const NO_RAILWAY = new Set("BT CR CY IS JM LB MT MV NP OM".split(" "));

/** How far each vehicle is taken when it is asked for, or when flying is ruled out. */
const ON_REQUEST = {
  train: { maxKm: 2000, kmPerHour: 85, note: "By train" },
  car: { maxKm: 1500, kmPerHour: 65, note: "By car" },
  taxi: { maxKm: 500, kmPerHour: 65, note: "By taxi" },
  bus: { maxKm: 1500, kmPerHour: 55, note: "By bus" },
  ferry: { maxKm: 500, kmPerHour: 35, note: "By ferry" },
} as const;
type Vehicle = keyof typeof ON_REQUEST;
const VEHICLES = ["train", "bus", "car", "ferry"] as const;
const VEHICLE_ON: Partial<Record<keyof typeof SURFACE, Vehicle>> = { rail: "train", sea: "ferry" };

const SAME_TOWN_KM = 15;
const SHORT_RIDE_KM = 100;
const CRUISE_KM_PER_HOUR = 820;
const LONG_HAUL_KM = 4000;
const NONSTOP_KM = 11_000;
const CONNECTION_HOURS = 3;
/** What starting and stopping add to the time at speed. */
const OVERHEAD_HOURS = { flight: 0.75, ground: 0.25 };
/** Getting to, through and out of the airports or stations. */
const ACCESS_HOURS = { flight: 3, ground: 0.5 };

const toHalfHours = (hours: number): number => Math.max(0.5, Math.round(hours * 2) / 2);

function surfaceBetween(from: Place, to: Place, km: number): keyof typeof SURFACE {
  if (crossesWater(from, to, km)) return "sea";
  if (MOUNTAIN_ROAD_COUNTRIES.has(to.country)) return "mountain";
  const fastRail = [from, to].every(({ country }) => FAST_RAIL_COUNTRIES.has(country));
  return fastRail && km > SHORT_RIDE_KM ? "rail" : "road";
}

function canTake(vehicle: Vehicle, from: Place, to: Place, km: number): boolean {
  const lacksRails = [from, to].some(({ country }) => NO_RAILWAY.has(country));
  if (km > ON_REQUEST[vehicle].maxKm || (vehicle === "train" && lacksRails)) return false;
  return crossesWater(from, to, km) === (vehicle === "ferry");
}

/** The way that the requirements ask for, where it can be had. Null leaves the usual one. */
function wayAskedFor(brief: Brief, from: Place, to: Place, usual: TravelMode | undefined) {
  const km = distanceKm(from, to);
  const isLocal = from !== brief.origin && to !== brief.origin;
  const modes = allOf(brief.requirements, "mode").filter(({ local }) => isLocal || !local);
  const wanted = modes.filter((mode) => mode.wanted).map(({ mode }) => mode);
  const avoided = modes.filter((mode) => !mode.wanted).map(({ mode }) => mode);
  const isPossible = (mode: TravelMode) =>
    !avoided.includes(mode) &&
    (mode === "flight" ? km > SHORT_RIDE_KM : canTake(mode, from, to, km));
  // A leg "by road or rail" has no one vehicle, so any that is ruled out could be meant.
  const isRuledOut = usual ? avoided.includes(usual) : avoided.some((mode) => mode !== "flight");
  return (
    [...wanted, ...(isRuledOut ? [...VEHICLES, "flight" as const] : [])].find(isPossible) ?? null
  );
}

function planLeg(brief: Brief, from: Place, to: Place, day: number, gateways: Gateways): Leg {
  const km = Math.round(distanceKm(from, to));
  const airportOf = ({ name }: Place) =>
    gateways.find((gateway) => gateway.place === name)?.airport ?? null;
  const [fromAirport, toAirport] = [airportOf(from), airportOf(to)];
  const shareAirport = fromAirport !== null && fromAirport.iata === toAirport?.iata;
  const terrain = surfaceBetween(from, to, km);
  const usual = km <= SURFACE[terrain].maxKm || shareAirport ? VEHICLE_ON[terrain] : "flight";
  const by = wayAskedFor(brief, from, to, usual) ?? usual;
  const leg = { from: from.name, to: to.name, day, distance_km: km, source: BY_DISTANCE };

  if (by !== "flight") {
    const way = by === usual || !by ? SURFACE[terrain] : ON_REQUEST[by];
    const keepsPace = terrain === "mountain" || (terrain === "rail" && by === "train");
    const { kmPerHour } = keepsPace ? SURFACE[terrain] : way;
    return {
      ...leg,
      mode: "ground",
      ...(by && { by }),
      from_airport: null,
      to_airport: null,
      hours: toHalfHours(km / kmPerHour + OVERHEAD_HOURS.ground),
      airlines: [],
      note: way.note,
    };
  }
  const connects = km > NONSTOP_KM;
  const flyingHours = km / CRUISE_KM_PER_HOUR + OVERHEAD_HOURS.flight;
  const caveat = km > LONG_HAUL_KM ? "Longer if there is no nonstop" : null;
  const cabin = lastOf(brief.requirements, "cabin")?.cabin;
  const notes = [
    cabin && `In ${cabinName(cabin)}`,
    connects ? "Usually with a change of planes" : caveat,
  ];
  return {
    ...leg,
    mode: "flight",
    ...(cabin && { cabin }),
    from_airport: fromAirport,
    to_airport: toAirport,
    hours: toHalfHours(flyingHours + (connects ? CONNECTION_HOURS : 0)),
    airlines: [],
    note: notes.filter(Boolean).join(". ") || null,
  };
}

/**
 * The journey out, between stops and home, leaving out the first and last when the origin is
 * unknown. Airports come from `gateways` by place name, the origin's included.
 */
export function planLegs(brief: Brief, gateways: Gateways): Leg[] {
  const legs: Leg[] = [];
  let here = brief.origin;
  for (const { place, first_day } of brief.stops) {
    const staysInTown = here === brief.origin && here && distanceKm(here, place) <= SAME_TOWN_KM;
    if (here && !staysInTown) {
      legs.push(planLeg(brief, here, place, Math.max(1, first_day), gateways));
    }
    here = place;
  }
  if (here && brief.origin && distanceKm(here, brief.origin) > SAME_TOWN_KM) {
    legs.push(planLeg(brief, here, brief.origin, Math.max(1, brief.days), gateways));
  }
  return legs;
}

/** The part of a day that a leg takes. */
export function doorToDoorHours(leg: Leg): number {
  return leg.hours + ACCESS_HOURS[leg.mode];
}
