import type { Coordinates } from "@tripmate/contracts";
import { sum } from "./sum.ts";

const EARTH_RADIUS_KM = 6371;

const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** The great-circle distance, unrounded. */
export function distanceKm(a: Coordinates, b: Coordinates): number {
  const northSouth = Math.sin(radians(b.latitude - a.latitude) / 2) ** 2;
  const eastWest = Math.sin(radians(b.longitude - a.longitude) / 2) ** 2;
  const narrowing = Math.cos(radians(a.latitude)) * Math.cos(radians(b.latitude));
  // Rounding can push opposite points just past 1, where asin has no value.
  const haversine = Math.min(1, northSouth + narrowing * eastWest);
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(haversine));
}

/** The distance through the points in order. */
export function pathKm(points: readonly Coordinates[]): number {
  return sum(points.slice(1).map((point, index) => distanceKm(points[index] ?? point, point)));
}
