import type { ToolInput, ToolOutput } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import type { Airports } from "./assets.ts";

const MOST_AIRPORTS = 3;
const REACH_KM = 250;
/** Added to every distance, so that among a city's own airports size counts for more. */
const ANY_TRANSFER_KM = 20;
/** People travel further for an airport with more flights, and less far across a border. */
const EFFORT_PER_KM = { gateway: 0.35, large: 1, medium: 1.8 };
const BORDER_EFFORT = 3;

/** Where nothing is within reach, the likeliest airport is given alone, however far. */
export function findAirports(
  airports: Airports,
  point: ToolInput<"find_airports">,
): ToolOutput<"find_airports">["airports"] {
  const ranked = airports
    .map((airport) => {
      const km = distanceKm(point, airport);
      const abroad = point.country !== undefined && point.country !== airport.country;
      const effort = (km + ANY_TRANSFER_KM) * EFFORT_PER_KM[airport.size];
      return { airport, km, effort: abroad ? effort * BORDER_EFFORT : effort };
    })
    .sort((a, b) => a.effort - b.effort);
  const inReach = ranked.filter(({ km }) => km <= REACH_KM);
  const chosen = inReach.length > 0 ? inReach.slice(0, MOST_AIRPORTS) : ranked.slice(0, 1);
  return chosen.map(({ airport: { size, ...airport }, km }) => ({
    ...airport,
    distance_km: Math.round(km),
  }));
}
