// How long a journey takes without flying. Model-written. Speeds are as the crow flies, so they
// allow for the route's bends and stops.
import type { Leg, Place } from "@tripmate/contracts";
import { distanceKm } from "./geo.ts";
import { crossesWater, ferryWatersOf, lacksAirport } from "./landmass.ts";

export type Vehicle = NonNullable<Leg["by"]>;

export interface GroundWay {
  /** Absent where people go by road and by rail alike. */
  by?: Vehicle;
  hours: number;
  note: string;
}

const codes = (list: string): ReadonlySet<string> => new Set(list.split(" "));

const FAST_RAIL = codes("AT BE CH CN DE ES FR GB IT JP KR NL TW");
const OTHER_USEFUL_RAIL = codes("CZ DK EG FI HU IE IN LU MA NO PL PT RO SE SK UZ");
const NO_RAILWAY = codes("AD AE BT CR CY DO GT IS JM JO LB MT MU MV NP OM");
const USUALLY_DRIVEN = codes("CY IS NA NZ OM");
const MOUNTAIN_ROADS = codes("BO BT CO EC KG LA NP PE TJ");

const USUAL = {
  fastRail: { maxKm: 600, kmPerHour: 135 },
  branchLine: { maxKm: 600, kmPerHour: 80 },
  road: { maxKm: 350, kmPerHour: 60 },
  mountain: { maxKm: 180, kmPerHour: 25 },
  sea: { maxKm: 90, kmPerHour: 30 },
  /** To an island that nobody can fly to, by way of a port. */
  roadAndSea: { maxKm: 350, kmPerHour: 60 },
};

/** How far each vehicle is taken when it is asked for, or when flying is ruled out. */
const ON_REQUEST = {
  train: { maxKm: 2000, kmPerHour: 85 },
  car: { maxKm: 1500, kmPerHour: 65 },
  taxi: { maxKm: 500, kmPerHour: 65 },
  bus: { maxKm: 1500, kmPerHour: 55 },
  ferry: { maxKm: 500, kmPerHour: 35 },
};

export const SHORT_RIDE_KM = 100;
/** Fast trains do not serve a town smaller than this. */
const SMALL_TOWN = 50_000;
const STARTING_AND_STOPPING_HOURS = 0.25;
const CHANGE_AT_PORT_HOURS = 1;

export const toHalfHours = (hours: number): number => Math.max(0.5, Math.round(hours * 2) / 2);

export function hoursAt(kmPerHour: number, km: number): number {
  return toHalfHours(km / kmPerHour + STARTING_AND_STOPPING_HOURS);
}

const isSmall = ({ kind, population }: Place) =>
  kind === "region" || (population ?? Infinity) < SMALL_TOWN;

function terrainBetween(from: Place, to: Place, km: number) {
  if (MOUNTAIN_ROADS.has(to.country)) return "mountain";
  const ends = [from, to];
  if (km <= SHORT_RIDE_KM || !ends.every(({ country }) => FAST_RAIL.has(country))) return "road";
  return ends.some(isSmall) ? "branchLine" : "fastRail";
}

function overLand(from: Place, to: Place, km: number) {
  const terrain = terrainBetween(from, to, km);
  const { maxKm, kmPerHour } = USUAL[terrain];
  const way = { hours: hoursAt(kmPerHour, km), isUsual: km <= maxKm };
  if (terrain === "mountain") return { ...way, note: "By slow mountain roads" };
  if (terrain !== "road") return { ...way, by: "train" as const, note: "By train" };
  if (USUALLY_DRIVEN.has(to.country)) return { ...way, by: "car" as const, note: "By car" };
  return { ...way, note: NO_RAILWAY.has(to.country) ? "By road" : "By road or rail" };
}

function overWater(from: Place, to: Place, km: number) {
  const { maxKm, kmPerHour } = ferryWatersOf(from, to) ?? USUAL.sea;
  const ferry = { by: "ferry" as const, hours: hoursAt(kmPerHour, km), note: "By ferry" };
  const goesByAPort = km > maxKm && from.country === to.country && [from, to].some(lacksAirport);
  if (!goesByAPort) return { ...ferry, isUsual: km <= maxKm };
  return {
    ...ferry,
    hours: hoursAt(USUAL.roadAndSea.kmPerHour, km) + CHANGE_AT_PORT_HOURS,
    note: "By ferry, and by road or rail on the mainland",
    isUsual: km <= USUAL.roadAndSea.maxKm,
  };
}

/** The likeliest way without flying, and whether people take it rather than fly. */
export function likeliestGroundWay(from: Place, to: Place): GroundWay & { isUsual: boolean } {
  const km = distanceKm(from, to);
  return crossesWater(from, to, km) ? overWater(from, to, km) : overLand(from, to, km);
}

/** The journey in one vehicle. Null where that cannot be done. */
export function groundWayBy(by: Vehicle, from: Place, to: Place): GroundWay | null {
  const km = distanceKm(from, to);
  const lacksRails = [from, to].some(({ country }) => NO_RAILWAY.has(country));
  if (km > ON_REQUEST[by].maxKm || (by === "train" && lacksRails)) return null;
  if (crossesWater(from, to, km) !== (by === "ferry")) return null;

  const likeliest = likeliestGroundWay(from, to);
  if (likeliest.by === by && (likeliest.isUsual || by === "train")) return likeliest;
  const isSlowGoing = by !== "ferry" && terrainBetween(from, to, km) === "mountain";
  const { kmPerHour } = isSlowGoing ? USUAL.mountain : ON_REQUEST[by];
  return { by, hours: hoursAt(kmPerHour, km), note: `By ${by}` };
}

/** Whether a service is well enough known to suggest to someone who did not ask for it. */
export function isWellServed(by: Vehicle, from: Place, to: Place): boolean {
  if (by === "ferry") return ferryWatersOf(from, to) !== undefined;
  if (by !== "train") return true;
  return [from, to].every(
    ({ country }) => FAST_RAIL.has(country) || OTHER_USEFUL_RAIL.has(country),
  );
}
