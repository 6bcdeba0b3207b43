import type { Place } from "@tripmate/contracts";
import { FERRY_WATERS, ISLANDS, WITHOUT_AIRPORT, type Box, type FerryWaters } from "./islands.ts";

type Point = Pick<Place, "latitude" | "longitude" | "country">;

const codes = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** Countries and territories with no road or railway to another. */
const ISLAND_COUNTRIES = codes(
  "AG AU AW BB BM BS CK CU CV CW CY DM DO FJ FO GD GG GL GP GU IM IS JE JM JP KM KR KY LC LK MG " +
    "MQ MT MU MV NC NZ PF PG PR RE SB SC ST TC TO TT TW VC VG VI VU WS",
);

/** Countries in which two towns far apart are most likely on different islands. */
const ARCHIPELAGOS = codes("BS CV FJ ID MV PF PH SC");

/** Countries that face each other over a sea narrow enough to pass for a drive. */
const OPPOSITE_SHORES = codes(
  "AE-IR AL-IT AR-UY DE-SE DK-NO DZ-ES EE-FI EE-SE ES-MA FI-SE GR-IT GR-TR IT-ME IT-TN MA-PT PL-SE",
);

/** Albanian mainland that the island's box takes in. */
const SHORE_FACING_CORFU: Box = [39.65, 39.83, 19.98, 20.13];

const CHANNEL_TUNNEL = codes("BE FR GB NL");
const SAME_ISLAND_KM = 100;

const areaOf = ([south, north, west, east]: Box): number => (north - south) * (east - west);
const SMALLEST_FIRST = Object.entries(ISLANDS).sort(([, a], [, b]) => areaOf(a) - areaOf(b));

function liesIn({ latitude, longitude }: Point, [south, north, west, east]: Box): boolean {
  return latitude >= south && latitude <= north && longitude >= west && longitude <= east;
}

function islandOf(place: Point): string | undefined {
  if (liesIn(place, SHORE_FACING_CORFU)) return undefined;
  return SMALLEST_FIRST.find(([, box]) => liesIn(place, box))?.[0];
}

/** Whether a place is on an island that nobody can fly to. */
export function lacksAirport(place: Point): boolean {
  return WITHOUT_AIRPORT.has(islandOf(place) ?? "");
}

/** The network of ferries that serves both places, if one does. */
export function ferryWatersOf(from: Point, to: Point): FerryWaters | undefined {
  return Object.values(FERRY_WATERS).find(({ countries, box }) =>
    [from, to].every((place) => countries.includes(place.country) && liesIn(place, box)),
  );
}

/** Whether the sea lies between two places, as far as these tables can tell. */
export function crossesWater(from: Point, to: Point, distanceKm: number): boolean {
  const [fromIsland, toIsland] = [islandOf(from), islandOf(to)];
  if (fromIsland !== undefined || toIsland !== undefined) return fromIsland !== toIsland;
  if (from.country === to.country) {
    return ARCHIPELAGOS.has(from.country) && distanceKm > SAME_ISLAND_KM;
  }
  const countries = [from.country, to.country].sort();
  if (countries.includes("GB")) return !countries.every((code) => CHANNEL_TUNNEL.has(code));
  return (
    countries.some((code) => ISLAND_COUNTRIES.has(code) || ARCHIPELAGOS.has(code)) ||
    OPPOSITE_SHORES.has(countries.join("-"))
  );
}
