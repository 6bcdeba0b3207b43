import type { Coordinates } from "@tripmate/contracts";
import { upToFive } from "./clock.ts";
import { distanceKm } from "./geo.ts";

/** In minutes, for each kilometre as the crow flies. */
const PACE = { walking: 15, inTown: 2.5, beyond: 1.1 };
const WAITING_MINUTES = 12;
const TOWN_KM = 10;
const LEAST_MINUTES = 5;

/** Allowed where one end's position is not known. */
export const UNKNOWN_TRANSFER_MINUTES = 20;

/** The time to get from one place to another, on foot or by local transport. */
export function transferMinutes(from: Coordinates, to: Coordinates): number {
  const km = distanceKm(from, to);
  const riding = Math.min(km, TOWN_KM) * PACE.inTown + Math.max(0, km - TOWN_KM) * PACE.beyond;
  return upToFive(Math.max(LEAST_MINUTES, Math.min(km * PACE.walking, WAITING_MINUTES + riding)));
}
