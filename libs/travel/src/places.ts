import type { Place } from "@tripmate/contracts";
import { distanceKm } from "./geo.ts";

type Located = Pick<Place, "name" | "kind" | "country" | "region" | "latitude" | "longitude">;

/** An island or a coast has no borders in the atlas, so towns this near its centre are in it. */
const REGION_KM = 30;

export function isSamePlace(a: Located, b: Located): boolean {
  return a.name === b.name && a.country === b.country && a.region === b.region;
}

/** Whether a place lies inside a country or a region. Nothing lies inside a city, or itself. */
export function contains(area: Located, place: Located): boolean {
  if (area.country !== place.country || area.kind === "city" || place.kind === "country") {
    return false;
  }
  if (area.kind === "country") return true;
  if (area.name === place.name) return false;
  return (
    place.region === area.name || (place.kind === "city" && distanceKm(area, place) <= REGION_KM)
  );
}

export function isAtOrIn(area: Located, place: Located): boolean {
  return isSamePlace(area, place) || contains(area, place);
}
