import type { Place } from "@tripmate/contracts";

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
  "AE-IR AL-IT DE-SE DK-NO DZ-ES EE-FI EE-SE ES-MA FI-SE GR-IT GR-TR IT-ME IT-TN MA-PT PL-SE",
);

type Box = readonly [south: number, north: number, west: number, east: number];

/** Much-visited islands that no bridge joins to the rest of their country. */
const ISLANDS: Readonly<Record<string, Box>> = {
  Azores: [36.8, 39.8, -31.4, -24.9],
  Bali: [-8.9, -8.05, 114.43, 115.72],
  Borneo: [-4.2, 7.1, 108.8, 119.3],
  Corfu: [39.35, 39.83, 19.6, 20.13],
  Corsica: [41.35, 43.05, 8.5, 9.6],
  Crete: [34.8, 35.7, 23.4, 26.4],
  "Gran Canaria": [27.7, 28.2, -15.9, -15.3],
  Hainan: [18.1, 20.15, 108.5, 111.1],
  Hawaii: [18.9, 20.3, -156.1, -154.8],
  Hokkaido: [41.6, 45.6, 139.7, 145.9],
  Ibiza: [38.6, 39.15, 1.2, 1.65],
  Ireland: [51.4, 55.4, -10.7, -5.45],
  Java: [-8.8, -5.9, 105.1, 114.42],
  Jeju: [33.1, 33.6, 126.1, 127],
  "Koh Samui": [9.38, 9.82, 99.9, 100.1],
  Langkawi: [6.15, 6.5, 99.6, 99.95],
  Lanzarote: [28.8, 29.3, -13.9, -13.4],
  Madeira: [32.6, 32.9, -17.3, -16.6],
  Mallorca: [39.25, 40, 2.3, 3.5],
  Maui: [20.55, 21.05, -156.7, -155.95],
  Mykonos: [37.4, 37.52, 25.28, 25.48],
  Oahu: [21.2, 21.75, -158.3, -157.6],
  Okinawa: [26, 26.9, 127.6, 128.4],
  Rhodes: [35.85, 36.47, 27.65, 28.26],
  Santorini: [36.3, 36.5, 25.3, 25.5],
  Sardinia: [38.8, 41.3, 8.1, 9.9],
  Sicily: [36.6, 38.32, 12.4, 15.6],
  "South Island": [-46.7, -40.5, 166.4, 174.35],
  Tasmania: [-43.7, -40.6, 144.5, 148.4],
  Tenerife: [27.95, 28.6, -16.95, -16.1],
  Zanzibar: [-6.5, -5.7, 39.15, 39.6],
};

const CHANNEL_TUNNEL = codes("BE FR GB NL");
const SAME_ISLAND_KM = 100;

function islandOf({ latitude, longitude }: Place): string | undefined {
  const found = Object.entries(ISLANDS).find(
    ([, [south, north, west, east]]) =>
      latitude >= south && latitude <= north && longitude >= west && longitude <= east,
  );
  return found?.[0];
}

/** Whether the sea lies between two places, as far as these tables can tell. */
export function crossesWater(from: Place, to: Place, distanceKm: number): boolean {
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
