import type { ToolInput, ToolOutput } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { crossesWater } from "@tripmate/travel/landmass";
import type { Airports } from "./assets.ts";

const MOST_AIRPORTS = 3;
const REACH_KM = 250;
/** What fewer flights, or a border or a sea to cross, count for in kilometres of extra road. */
const HANDICAP_KM = { gateway: 0, large: 60, medium: 100 };
const BORDER_KM = 150;
const CROSSING_KM = 100;

/** Where nothing is within reach, the likeliest airport is given alone, however far. */
export function findAirports(
  airports: Airports,
  point: ToolInput<"find_airports">,
): ToolOutput<"find_airports">["airports"] {
  const ranked = airports
    .map((airport) => {
      const km = distanceKm(point, airport);
      const { country = airport.country } = point;
      const abroad = country !== airport.country;
      const overSea = km <= REACH_KM && crossesWater({ ...point, country }, airport, km);
      const effort = km + HANDICAP_KM[airport.size] + (overSea ? CROSSING_KM : 0);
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
