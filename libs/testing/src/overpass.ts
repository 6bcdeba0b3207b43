import { startJsonService } from "./json-service.ts";

const PATH = "/api/interpreter";
const ALL_DAY = "Mo-Su 08:00-23:00";

type Tags = Record<string, string>;

/** Invented, nearest to the centre first. */
const SIGHTS: Tags[] = [
  { tourism: "viewpoint", name: "Hill Lookout", fee: "no" },
  { tourism: "museum", name: "Clock Museum", wikidata: "Q2", wheelchair: "limited" },
  {
    tourism: "attraction",
    name: "Arena Vecchia",
    "name:en": "Old Arena",
    "name:de": "Alte Arena",
    wikidata: "Q1",
    opening_hours: "Tu-Su 09:00-18:00",
    wheelchair: "yes",
  },
  { historic: "castle", name: "Count's Keep", wikidata: "Q3", access: "private" },
  { tourism: "attraction", name: "Old Arena" },
];

const RESTAURANTS: Tags[] = [
  { amenity: "restaurant", name: "Sometimes Open", cuisine: "regional" },
  ...Array.from({ length: 90 }, (_, at) => ({
    amenity: "restaurant",
    name: `Trattoria ${at + 1}`,
    cuisine: "italian;pizza",
    opening_hours: "Mo-Sa 12:00-15:00,19:00-23:00",
  })),
  { amenity: "restaurant", name: "Saffron", cuisine: "indian", opening_hours: ALL_DAY },
  { amenity: "cafe", name: "Early Bird", cuisine: "coffee_shop", opening_hours: ALL_DAY },
];

/**
 * An Overpass server on loopback. It does not run a query: it reads the box, and whether
 * restaurants are wanted, and puts its places there. Every third one is an area.
 */
export async function startOverpass() {
  const service = await startJsonService(({ pathname, searchParams }, headers) => {
    if (pathname !== PATH) return { status: 404, body: "Not Found" };
    if (!headers["user-agent"]?.includes("/")) return { status: 406, body: "Not Acceptable" };
    const query = searchParams.get("data") ?? "";
    const box = /^\[out:json\].*\[bbox:([-\d.,]+)\];/.exec(query)?.[1];
    if (!box) return { status: 400, body: "<p>Error: line 1: parse error</p>" };

    const [south = 0, west = 0, north = 0, east = 0] = box.split(",").map(Number);
    const elements = (query.includes("restaurant") ? RESTAURANTS : SIGHTS).map((tags, at) => {
      const point = { lat: (south + north) / 2 + (at + 1) / 10_000, lon: (west + east) / 2 };
      const shape = at % 3 === 2 ? { type: "way", center: point } : { type: "node", ...point };
      return { id: at + 1, ...shape, tags };
    });
    return { body: { version: 0.6, generator: "Overpass API", elements } };
  });
  return { env: { OVERPASS_URL: service.url + PATH }, service, close: () => service.close() };
}
