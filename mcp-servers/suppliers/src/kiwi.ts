// Flights from Kiwi.com's MCP server, one way. Its price is for all the passengers asked about.
import { OFFER_TOOLS, SEARCH_ARGUMENTS, type Cabin } from "@tripmate/contracts";
import type { Tool } from "@tripmate/mcp-host";
import { hashJson, type Logger } from "@tripmate/platform";
import { z } from "zod";
import { remoteTool } from "./remote-tool.ts";
import { ChildAges, ifValid, readableOf, searchTool, type Option } from "./search-tool.ts";

const MOST_PASSENGERS = 9;
const CHILD_FROM_AGE = 2;
const ADULT_FROM_AGE = 12;
const LONGEST_ID = 200;

/** Economy is what it searches unless told. */
const CABIN_CLASSES: Partial<Record<z.infer<typeof Cabin>, string>> = {
  premium_economy: "W",
  business: "C",
  first: "F",
};

const Search = SEARCH_ARGUMENTS.search_journeys.extend({
  child_ages: ChildAges,
  airports: OFFER_TOOLS.journey_offers.input.shape.airports.optional(),
});
type Search = z.infer<typeof Search>;

const text = ifValid(z.string().min(1));
/** At the airport, whatever may follow the minutes. */
const LocalTime = z.string().regex(/^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/);

const Itinerary = z.object({
  id: ifValid(z.string().min(1).max(LONGEST_ID)),
  price: z.number(),
  bookingUrl: text,
  outbound: z.object({
    from: text,
    to: text,
    departureTime: LocalTime,
    arrivalTime: LocalTime,
    durationSeconds: ifValid(z.number()),
    stops: ifValid(z.int()),
    segments: z.array(z.object({ carrier: text, carrierName: text, flightNumber: text })).catch([]),
  }),
});
type Itinerary = z.infer<typeof Itinerary>;

const Reply = z.object({ currency: text, itineraries: readableOf(Itinerary) });

/** By airlines' ages. An infant needs an adult's lap, or else a child's seat. */
function passengersOf({ adults, children, child_ages }: Search) {
  const ages = child_ages.slice(0, children);
  const older = ages.filter((age) => age >= ADULT_FROM_AGE).length;
  const infants = Math.min(adults, ages.filter((age) => age < CHILD_FROM_AGE).length);
  return {
    adults: adults + older,
    children: children - older - infants || undefined,
    infants: infants || undefined,
  };
}

/** Such as "Lufthansa LH231 + LH308, FCO to FLR, 1 stop". */
function nameOf({
  from,
  to,
  segments,
  stops = segments.length - 1,
}: Itinerary["outbound"]): string {
  const airlines = new Set(segments.flatMap((one) => one.carrierName ?? one.carrier ?? []));
  const numbers = segments.flatMap(({ flightNumber }) => flightNumber ?? []);
  const flights = `${[...airlines].join(" and ") || "Flight"} ${numbers.join(" + ")}`.trim();
  const route = from && to ? [`${from} to ${to}`] : [];
  const changes = stops > 0 ? [stops === 1 ? "1 stop" : `${stops} stops`] : [];
  return [flights, ...route, ...changes].join(", ");
}

function optionOf(itinerary: Itinerary, currency: string, seats: number): Option {
  const { id, price, bookingUrl, outbound } = itinerary;
  return {
    id: id ?? hashJson([outbound, price]),
    name: nameOf(outbound),
    mode: "flight",
    departs: outbound.departureTime.slice(11, 16),
    arrives: outbound.arrivalTime.slice(11, 16),
    hours: outbound.durationSeconds && outbound.durationSeconds / 3600,
    price: { amount: price, currency },
    seats,
    url: bookingUrl,
  };
}

export function kiwiTool(url: string, log: Logger): Tool {
  const searchFlight = remoteTool(url, "search-flight", log);
  return searchTool("Flights on a day, from Kiwi.com.", Search, async (search, signal) => {
    const { from, to, airports, date, cabin, currency } = search;
    const seats = search.adults + search.children;
    if (seats > MOST_PASSENGERS) {
      return { options: [], problem: `one search is for at most ${MOST_PASSENGERS} passengers` };
    }
    const { data, sent } = await searchFlight({
      needed: {
        flyFrom: airports?.from ?? from.name,
        flyTo: airports?.to ?? to.name,
        departureDate: date.split("-").reverse().join("/"),
        ...passengersOf(search),
        cabinClass: CABIN_CLASSES[cabin],
      },
      // On separate tickets, a missed connection is the traveller's loss.
      optional: { currency, locale: "en", allow_self_transfer: false },
      schema: Reply,
      signal,
    });
    const quotedIn = data.currency ?? ("currency" in sent ? currency : undefined);
    if (!quotedIn) return { options: [], problem: "its fares had no currency" };
    const thatDay = data.itineraries.filter((one) => one.outbound.departureTime.startsWith(date));
    return { options: thatDay.map((one) => optionOf(one, quotedIn, seats)) };
  });
}
