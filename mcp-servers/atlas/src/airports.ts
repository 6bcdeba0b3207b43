import type { ToolInput, ToolOutput } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import type { Airports } from "./assets.ts";

const MOST_AIRPORTS = 3;
const REACH_KM = 250;
/** What fewer flights, or a border to cross, count for in kilometres of extra road. */
const HANDICAP_KM = { gateway: 0, large: 60, medium: 100 };
const BORDER_KM = 150;

/** Where nothing is within reach, the likeliest airport is given alone, however far. */
export function findAirports(
  airports: Airports,
  point: ToolInput<"find_airports">,
): ToolOutput<"find_airports">["airports"] {
  const ranked = airports
    .map((airport) => {
      const km = distanceKm(point, airport);
      const abroad = point.country !== undefined && point.country !== airport.country;
      const effort = km + HANDICAP_KM[airport.size];
      return { airport, km, effort: abroad ? effort + BORDER_KM : effort };
    })
    .sort((a, b) => a.effort - b.effort);
  const inReach = ranked.filter(({ km }) => km <= REACH_KM);
  const chosen = inReach.length > 0 ? inReach.slice(0, MOST_AIRPORTS) : ranked.slice(0, 1);
  return chosen.map(({ airport: { size, ...airport }, km }) => ({
    ...airport,
    distance_km: Math.round(km),
  }));
}
