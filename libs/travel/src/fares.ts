import type { Cabin, Leg, TravelStyle } from "@tripmate/contracts";

/** Model-written, in US dollars, for one way of a return ticket bought some weeks ahead. */
const FLIGHT = { base: 45, perKm: 0.075, longHaulFromKm: 3000, perLongHaulKm: 0.045 };
const GROUND = { least: 5, perKm: 0.2, atRoomPrice: 125, cheapest: 0.2, dearest: 1.3 };

/** Budget is a saver fare or a bus; luxury is a premium cabin or first class. */
const STYLE_FACTOR: Record<Leg["mode"], Record<TravelStyle, number>> = {
  flight: { budget: 0.75, "mid-range": 1, luxury: 2.5 },
  ground: { budget: 0.55, "mid-range": 1, luxury: 1.8 },
};

const CABIN_FACTOR: Record<Cabin, number> = {
  economy: 1,
  premium_economy: 1.8,
  business: 3.5,
  first: 6,
};

function flightUsd(km: number): number {
  const longHaulKm = Math.max(0, km - FLIGHT.longHaulFromKm);
  return FLIGHT.base + (km - longHaulKm) * FLIGHT.perKm + longHaulKm * FLIGHT.perLongHaulKm;
}

function groundUsd(km: number, roomUsd: number): number {
  const level = Math.min(GROUND.dearest, Math.max(GROUND.cheapest, roomUsd / GROUND.atRoomPrice));
  return Math.max(GROUND.least, km * GROUND.perKm * level);
}

/** One person's fare. Ground fares follow local prices, gauged by a mid-range room's. */
export function fareUsd(leg: Leg, style: TravelStyle, roomUsd: number): number {
  const fare =
    leg.mode === "flight" ? flightUsd(leg.distance_km) : groundUsd(leg.distance_km, roomUsd);
  const byStyle = STYLE_FACTOR[leg.mode][style];
  // A cabin that was asked for is priced as it is. Only economy has saver fares.
  if (leg.cabin === "economy") return fare * Math.min(1, byStyle);
  return fare * (leg.cabin ? CABIN_FACTOR[leg.cabin] : byStyle);
}
