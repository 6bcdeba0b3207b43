import type { Airport, Brief, FlightFindings, Place } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { planLegs } from "@tripmate/travel/legs";

export const FLIGHT_TOOLS = [
  "find_airports",
  "list_airports",
  "list_airlines",
  "journey_offers",
] as const;
type FlightTools = Tools<(typeof FLIGHT_TOOLS)[number]>;

const AIRPORTS_PER_PLACE = 3;
const AIRLINES_PER_COUNTRY = 3;
const ROWS_PER_SEARCH = 20;

/** A place on the journey, its airports (the main one first) and its country's airlines. */
export interface Waypoint {
  place: Place;
  airports: Airport[];
  airlines: string[];
}

export interface Research {
  waypoints: Waypoint[];
  gaps: string[];
}

/** `chosen` maps a place's name to an IATA code. Any other code gives way to the main airport. */
export function gatewaysOf(
  waypoints: Waypoint[],
  chosen?: ReadonlyMap<string, string>,
): FlightFindings["gateways"] {
  return waypoints.flatMap(({ place, airports }) => {
    const airport = airports.find(({ iata }) => iata === chosen?.get(place.name)) ?? airports[0];
    return airport ? [{ place: place.name, airport }] : [];
  });
}

async function findAirports(place: Place, tools: FlightTools): Promise<Research> {
  const { latitude, longitude, country } = place;
  const found = await tools.call("find_airports", { latitude, longitude, country });
  if (!found.ok) return { waypoints: [{ place, airports: [], airlines: [] }], gaps: [found.gap] };
  const airports = found.value.airports
    .slice(0, AIRPORTS_PER_PLACE)
    .map(({ distance_km, ...airport }) => airport);
  const gaps = airports.length > 0 ? [] : [`No airport is known near ${place.name}.`];
  return { waypoints: [{ place, airports, airlines: [] }], gaps };
}

/** Adds what AviationStack knows: the airports' current names, and airlines based there. */
async function askAviationStack(waypoint: Waypoint, tools: FlightTools) {
  const { place } = waypoint;
  const [listed, carriers] = await Promise.all([
    tools.call("list_airports", { search: place.name, limit: ROWS_PER_SEARCH }),
    tools.call("list_airlines", { search: place.country_name, limit: ROWS_PER_SEARCH }),
  ]);
  const airportRows = listed.ok ? listed.value.rows : [];
  const airports = waypoint.airports.map((airport) => {
    const name = airportRows.find((row) => row.iata_code === airport.iata)?.airport_name;
    return { ...airport, name: name || airport.name };
  });
  const airlines = (carriers.ok ? carriers.value.rows : [])
    .filter((row) => row.status === "active" && row.country_iso2 === place.country && row.iata_code)
    .flatMap((row) => row.airline_name || [])
    .slice(0, AIRLINES_PER_COUNTRY);
  const gaps = [listed, carriers].flatMap((result) => (result.ok ? [] : [result.gap]));
  return { waypoint: { place, airports, airlines }, gaps };
}

/** The places that someone flies to or from. AviationStack's quota is too small for the others. */
function placesFlown(brief: Brief, waypoints: Waypoint[]): Set<string | undefined> {
  const flights = planLegs(brief, gatewaysOf(waypoints)).filter((leg) => leg.mode === "flight");
  const arrival = brief.origin ? [] : [brief.stops[0]?.place.name];
  return new Set([...arrival, ...flights.flatMap((leg) => [leg.from, leg.to])]);
}

export async function research(brief: Brief, tools: FlightTools): Promise<Research> {
  if (brief.stops.length === 0) return { waypoints: [], gaps: [] };
  const places = [
    ...brief.stops.map((stop) => stop.place),
    ...(brief.origin ? [brief.origin] : []),
  ];
  const distinct = [...new Map(places.map((place) => [place.name, place])).values()];
  const mapped = await Promise.all(distinct.map((place) => findAirports(place, tools)));
  const waypoints = mapped.flatMap((found) => found.waypoints);

  const flown = placesFlown(brief, waypoints);
  const asked = await Promise.all(
    waypoints.map(async (waypoint) =>
      flown.has(waypoint.place.name) ? askAviationStack(waypoint, tools) : { waypoint, gaps: [] },
    ),
  );
  const atlasGaps = new Set(mapped.flatMap((found) => found.gaps));
  const aviationGap = asked.flatMap((found) => found.gaps).slice(0, 1);
  return { waypoints: asked.map((found) => found.waypoint), gaps: [...atlasGaps, ...aviationGap] };
}
