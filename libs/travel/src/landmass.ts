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

/**
 * Much-visited islands that no bridge joins to the rest of their country. A place that lies in two
 * boxes is on the smaller island.
 */
const ISLANDS: Readonly<Record<string, Box>> = {
  Aegina: [37.67, 37.78, 23.41, 23.57],
  "Aeolian Islands": [38.35, 38.82, 14.3, 15.26],
  Alonissos: [39.12, 39.28, 23.82, 23.99],
  "Ambergris Caye": [17.87, 18.15, -88.03, -87.84],
  Amorgos: [36.76, 36.95, 25.72, 26.1],
  "Andaman Islands": [10.5, 13.7, 92.2, 92.9],
  Andros: [37.68, 38, 24.67, 24.99],
  Antiparos: [36.94, 37.05, 24.99, 25.09],
  "Aran Islands": [53.04, 53.16, -9.85, -9.5],
  Arran: [55.42, 55.73, -5.4, -5.05],
  Azores: [36.8, 39.8, -31.4, -24.9],
  Bali: [-8.9, -8.05, 114.43, 115.72],
  "Belle-Île": [47.27, 47.4, -3.27, -3.05],
  Bintan: [0.8, 1.25, 104.2, 104.7],
  Bohol: [9.53, 10.17, 123.72, 124.6],
  Boracay: [11.94, 12, 121.9, 121.95],
  Borneo: [-4.2, 7.1, 108.8, 119.3],
  Bornholm: [54.98, 55.31, 14.67, 15.17],
  Brač: [43.25, 43.395, 16.39, 16.9],
  Capri: [40.53, 40.57, 14.19, 14.27],
  "Cat Ba": [20.7, 20.87, 106.92, 107.1],
  Catalina: [33.29, 33.49, -118.62, -118.29],
  "Caye Caulker": [17.72, 17.8, -88.05, -88.01],
  Chiloé: [-43.45, -41.8, -74.45, -73.35],
  Chios: [38.14, 38.61, 25.82, 26.17],
  "Con Dao": [8.6, 8.78, 106.52, 106.7],
  Corfu: [39.35, 39.83, 19.6, 20.13],
  Corsica: [41.35, 43.05, 8.5, 9.6],
  Cozumel: [20.26, 20.6, -87.03, -86.72],
  Crete: [34.8, 35.7, 23.4, 26.4],
  Culebra: [18.28, 18.35, -65.35, -65.22],
  "Easter Island": [-27.21, -27.04, -109.47, -109.21],
  "El Hierro": [27.62, 27.86, -18.18, -17.87],
  Elba: [42.7, 42.88, 10.09, 10.45],
  Favignana: [37.9, 37.96, 12.26, 12.38],
  "Fernando de Noronha": [-3.89, -3.8, -32.48, -32.37],
  Folegandros: [36.59, 36.66, 24.84, 24.97],
  Formentera: [38.63, 38.8, 1.37, 1.6],
  Fuerteventura: [28.03, 28.77, -14.53, -13.8],
  Galápagos: [-1.45, 0.7, -91.7, -89.2],
  "Gili Islands": [-8.37, -8.33, 116.02, 116.09],
  Gotland: [56.9, 58, 18.05, 19.35],
  Gozo: [36.01, 36.09, 14.17, 14.34],
  "Gran Canaria": [27.7, 28.2, -15.9, -15.3],
  Hainan: [18.1, 20.15, 108.5, 111.1],
  "Hamilton Island": [-20.37, -20.33, 148.93, 148.98],
  Havelock: [11.88, 12.06, 92.92, 93.06],
  Hawaii: [18.9, 20.3, -156.1, -154.8],
  Hokkaido: [41.6, 45.6, 139.7, 145.9],
  Holbox: [21.5, 21.6, -87.42, -87.1],
  Hvar: [43.1, 43.235, 16.36, 16.95],
  Hydra: [37.29, 37.37, 23.38, 23.59],
  Ibiza: [38.82, 39.15, 1.2, 1.65],
  Ikaria: [37.5, 37.7, 25.96, 26.37],
  "Ilha Grande": [-23.23, -23.08, -44.38, -44.09],
  Ios: [36.64, 36.79, 25.25, 25.41],
  Ireland: [51.4, 55.4, -10.7, -5.45],
  Ischia: [40.69, 40.77, 13.85, 13.97],
  Ishigaki: [24.32, 24.62, 124.07, 124.35],
  "Isla Mujeres": [21.2, 21.27, -86.76, -86.7],
  Islay: [55.57, 55.94, -6.53, -6.02],
  "Isle of Wight": [50.57, 50.77, -1.52, -1.07],
  "Isles of Scilly": [49.86, 49.99, -6.42, -6.25],
  Java: [-8.8, -5.9, 105.1, 114.42],
  Jeju: [33.1, 33.6, 126.1, 127],
  "K'gari": [-25.8, -24.7, 152.97, 153.37],
  Kalymnos: [36.92, 37.09, 26.88, 27.06],
  "Kangaroo Island": [-36.1, -35.55, 136.5, 138.05],
  Karpathos: [35.39, 35.9, 27.05, 27.25],
  Kauai: [21.85, 22.25, -159.8, -159.28],
  Kea: [37.52, 37.69, 24.26, 24.41],
  Kefalonia: [38.05, 38.48, 20.33, 20.82],
  "Koh Chang": [11.95, 12.16, 102.24, 102.45],
  "Koh Kood": [11.56, 11.77, 102.52, 102.62],
  "Koh Lanta": [7.46, 7.68, 99.01, 99.12],
  "Koh Lipe": [6.47, 6.51, 99.28, 99.32],
  "Koh Phangan": [9.66, 9.81, 99.96, 100.09],
  "Koh Rong": [10.65, 10.8, 103.18, 103.33],
  "Koh Samet": [12.51, 12.59, 101.43, 101.48],
  "Koh Samui": [9.38, 9.62, 99.9, 100.1],
  "Koh Tao": [10.05, 10.13, 99.8, 99.86],
  "Koh Yao": [7.88, 8.2, 98.52, 98.65],
  Korčula: [42.88, 42.99, 16.62, 17.16],
  Kos: [36.66, 36.92, 26.91, 27.36],
  Koufonisia: [36.92, 36.96, 25.58, 25.63],
  Kythira: [36.12, 36.39, 22.88, 23.11],
  Kythnos: [37.3, 37.48, 24.36, 24.49],
  "La Digue": [-4.39, -4.33, 55.81, 55.86],
  "La Gomera": [28, 28.23, -17.36, -17.09],
  "La Palma": [28.44, 28.87, -18.02, -17.71],
  Lakshadweep: [8.2, 11.8, 72, 73.8],
  Lampedusa: [35.48, 35.54, 12.51, 12.64],
  Lamu: [-2.32, -2.22, 40.81, 40.92],
  Lanai: [20.72, 20.94, -157.07, -156.8],
  Langkawi: [6.15, 6.5, 99.6, 99.95],
  Lanzarote: [28.8, 29.3, -13.9, -13.4],
  Lesbos: [38.95, 39.4, 25.82, 26.62],
  Lombok: [-8.96, -8.2, 115.82, 116.73],
  Lošinj: [44.45, 44.7, 14.33, 14.54],
  "Mackinac Island": [45.84, 45.89, -84.66, -84.6],
  Madeira: [32.6, 32.9, -17.3, -16.6],
  "Mafia Island": [-8.05, -7.62, 39.57, 39.92],
  "Magnetic Island": [-19.19, -19.1, 146.77, 146.89],
  Mallorca: [39.25, 40, 2.3, 3.5],
  "Martha's Vineyard": [41.29, 41.49, -70.85, -70.44],
  Maui: [20.55, 21.05, -156.7, -155.95],
  Menorca: [39.79, 40.1, 3.78, 4.34],
  Milos: [36.64, 36.78, 24.31, 24.55],
  Miyajima: [34.23, 34.305, 132.29, 132.35],
  Mljet: [42.68, 42.81, 17.31, 17.6],
  Molokai: [21.04, 21.23, -157.32, -156.7],
  Moorea: [-17.61, -17.46, -149.93, -149.74],
  Mull: [56.26, 56.66, -6.4, -5.65],
  Mykonos: [37.4, 37.52, 25.28, 25.48],
  Nantucket: [41.23, 41.4, -70.25, -69.95],
  Naoshima: [34.44, 34.48, 133.96, 134.01],
  Naxos: [36.91, 37.21, 25.33, 25.62],
  Newfoundland: [46.6, 51.3, -56.5, -52.6],
  "Nusa Lembongan": [-8.71, -8.66, 115.42, 115.47],
  "Nusa Penida": [-8.83, -8.66, 115.47, 115.64],
  Oahu: [21.2, 21.75, -158.3, -157.6],
  Okinawa: [26, 26.9, 127.6, 128.4],
  Ometepe: [11.38, 11.59, -85.72, -85.44],
  Orkney: [58.72, 59.4, -3.45, -2.35],
  "Outer Hebrides": [57.75, 58.53, -7.2, -6.13],
  Pantelleria: [36.73, 36.85, 11.91, 12.06],
  Paros: [36.97, 37.16, 25.09, 25.3],
  Patmos: [37.27, 37.38, 26.52, 26.62],
  Paxos: [39.17, 39.25, 20.11, 20.21],
  "Perhentian Islands": [5.88, 5.94, 102.7, 102.78],
  "Phi Phi": [7.66, 7.79, 98.75, 98.8],
  "Phu Quoc": [9.99, 10.46, 103.82, 104.09],
  "Porto Santo": [33, 33.12, -16.42, -16.27],
  Praslin: [-4.36, -4.28, 55.67, 55.79],
  Procida: [40.74, 40.775, 13.99, 14.04],
  Rab: [44.69, 44.86, 14.65, 14.86],
  Redang: [5.74, 5.82, 102.98, 103.04],
  Rhodes: [35.85, 36.47, 27.65, 28.26],
  Roatán: [16.26, 16.45, -86.61, -86.2],
  Rottnest: [-32.03, -31.98, 115.44, 115.57],
  Samos: [37.63, 37.82, 26.55, 27.07],
  "San Juan Islands": [48.41, 48.72, -123.2, -122.75],
  Santorini: [36.3, 36.5, 25.3, 25.5],
  Sardinia: [38.8, 41.3, 8.1, 9.9],
  Serifos: [37.1, 37.21, 24.41, 24.54],
  Shetland: [59.83, 60.87, -1.75, -0.72],
  Siargao: [9.72, 10.07, 125.93, 126.18],
  Sicily: [36.6, 38.32, 12.4, 15.6],
  Sifnos: [36.89, 37.05, 24.63, 24.77],
  Siquijor: [9.09, 9.31, 123.44, 123.72],
  Skiathos: [39.12, 39.22, 23.38, 23.53],
  Skopelos: [39.07, 39.21, 23.58, 23.79],
  "South Island": [-46.7, -40.5, 166.4, 174.35],
  Spetses: [37.23, 37.28, 23.09, 23.17],
  "Stewart Island": [-47.3, -46.68, 167.4, 168.25],
  Symi: [36.53, 36.66, 27.76, 27.88],
  Syros: [37.36, 37.52, 24.85, 24.98],
  Tasmania: [-43.7, -40.6, 144.5, 148.4],
  Tenerife: [27.95, 28.6, -16.95, -16.1],
  Terceira: [38.62, 38.82, -27.4, -27.02],
  Thassos: [40.56, 40.81, 24.5, 24.79],
  Tinos: [37.51, 37.68, 24.97, 25.26],
  Tioman: [2.7, 2.9, 104.11, 104.23],
  "Vancouver Island": [48.3, 49.4, -126, -123.3],
  Vieques: [18.07, 18.17, -65.58, -65.26],
  Vis: [43, 43.09, 16.03, 16.27],
  Waiheke: [-36.85, -36.73, 174.98, 175.2],
  Yakushima: [30.22, 30.47, 130.37, 130.68],
  Zakynthos: [37.64, 37.94, 20.61, 21],
  Zanzibar: [-6.5, -5.7, 39.15, 39.6],
};

/** Albanian mainland that the island's box takes in. */
const SHORE_FACING_CORFU: Box = [39.65, 39.83, 19.98, 20.13];

const CHANNEL_TUNNEL = codes("BE FR GB NL");
const SAME_ISLAND_KM = 100;

const areaOf = ([south, north, west, east]: Box): number => (north - south) * (east - west);
const SMALLEST_FIRST = Object.entries(ISLANDS).sort(([, a], [, b]) => areaOf(a) - areaOf(b));

function liesIn({ latitude, longitude }: Place, [south, north, west, east]: Box): boolean {
  return latitude >= south && latitude <= north && longitude >= west && longitude <= east;
}

function islandOf(place: Place): string | undefined {
  if (liesIn(place, SHORE_FACING_CORFU)) return undefined;
  return SMALLEST_FIRST.find(([, box]) => liesIn(place, box))?.[0];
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
