import type { Cabin, Leg } from "@tripmate/contracts";

/** In kg CO2e a kilometre, from the UK government's 2025 factors. Flights include radiative forcing. */
const PER_PASSENGER = { train: 0.035, bus: 0.028, ferry: 0.019, ukDomesticFlight: 0.229 };
const PER_VEHICLE = { car: 0.167, taxi: 0.208 };
const BY_CABIN: Record<Cabin, number> = {
  economy: 0.109,
  premium_economy: 0.175,
  business: 0.317,
  first: 0.437,
};

/** Roads, rails and sea lanes are about this much longer than the great circle. */
const DETOUR = 1.25;
const SEATS_IN_A_CAR = 4;

/** For the whole party. A leg "by road or rail" counts as a train. */
export function emissionsKg(leg: Leg, travellers: number, withinUk: boolean): number {
  const { distance_km: km, by = "train", cabin = "economy", seats = SEATS_IN_A_CAR } = leg;
  if (leg.mode === "flight") {
    const factor = Math.max(BY_CABIN[cabin], withinUk ? PER_PASSENGER.ukDomesticFlight : 0);
    return Math.round(km * factor * travellers);
  }
  const perKm =
    by === "car" || by === "taxi"
      ? PER_VEHICLE[by] * Math.ceil(travellers / Math.max(seats, SEATS_IN_A_CAR))
      : PER_PASSENGER[by] * travellers;
  return Math.round(km * DETOUR * perKm);
}
