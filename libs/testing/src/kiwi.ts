import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { serveMcpOnLoopback } from "./mcp-over-http.ts";
import { textResult, ToolCalls, type ToolCall } from "./mcp-stand-in.ts";

const Passengers = z.int().min(0).max(9).optional();

const Search = z.strictObject({
  flyFrom: z.string(),
  flyTo: z.string(),
  departureDate: z.string().regex(/^\d\d\/\d\d\/\d{4}$/),
  adults: Passengers,
  children: Passengers,
  infants: Passengers,
  cabinClass: z.enum(["M", "W", "C", "F"]).optional(),
  currency: z.string().optional(),
  locale: z.string().optional(),
  allow_self_transfer: z.boolean().optional(),
});

const CRANE = { carrier: "Q1", carrierName: "Crane Air" };
const MONSOON = { carrier: "Q3", carrierName: "Monsoon" };

/** Invented. `fare` is for a seat. */
const FLIGHTS = [
  {
    fare: 120,
    times: ["08:15", "10:45"],
    durationSeconds: 9000,
    segments: [{ ...CRANE, flightNumber: "Q1101" }],
  },
  {
    fare: 85,
    times: ["13:00", "19:00"],
    durationSeconds: 21_600,
    segments: [
      { ...CRANE, flightNumber: "Q1205" },
      { ...MONSOON, flightNumber: "Q3310" },
    ],
  },
] as const;

function usualReply({ args }: ToolCall): CallToolResult {
  const { flyFrom, flyTo, departureDate, adults = 1, children = 0, currency } = Search.parse(args);
  const day = departureDate.split("/").reverse().join("-");
  const itineraries = FLIGHTS.map(({ fare, times, ...flight }, at) => ({
    id: `${flyFrom}_${flyTo}_${day}_${at}`,
    price: fare * (adults + children),
    bookingUrl: `https://kiwi.example/u/${at}`,
    baggage: { personalItem: 1, cabinBag: 0, checkedBag: 0 },
    outbound: {
      from: flyFrom,
      to: flyTo,
      departureTime: `${day}T${times[0]}:00`,
      arrivalTime: `${day}T${times[1]}:00`,
      stops: flight.segments.length - 1,
      ...flight,
    },
    inbound: null,
  }));
  const found = { currency: currency ?? "EUR", resultsCount: itineraries.length, itineraries };
  return { ...textResult(JSON.stringify(found)), structuredContent: found };
}

/** Kiwi.com's MCP server on loopback. `without` names arguments that its schema has lost. */
export async function startKiwi({ without = [] }: { without?: string[] } = {}) {
  const tools = new ToolCalls(usualReply);
  const kept = Object.entries(Search.shape).filter(([name]) => !without.includes(name));
  const schemas = { "search-flight": z.strictObject(Object.fromEntries(kept)) };
  const { url, close } = await serveMcpOnLoopback(() => tools.newServer(schemas));
  return { env: { KIWI_MCP_URL: url }, tools, close };
}
