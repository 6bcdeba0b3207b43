import { z } from "zod";
import { DAY, type ToolContracts } from "./contract.ts";

const Listing = z.object({ search: z.string().optional(), limit: z.int().optional() });
const text = z.string().nullish();

/** Other people's tools. `output` is what is left once their several reply formats are decoded. */
export const OUTSIDE_TOOLS = {
  tavily_search: {
    server: "tavily",
    description: "Search the web.",
    input: z.object({ query: z.string(), max_results: z.int().min(5).max(20).optional() }),
    output: z.object({
      results: z.array(z.object({ title: z.string(), url: z.string(), content: z.string() })),
    }),
    cacheSeconds: DAY,
  },
  list_airports: {
    server: "aviationstack",
    description: "Search airports.",
    input: Listing,
    output: z.object({
      rows: z.array(z.object({ airport_name: text, iata_code: text, country_iso2: text })),
    }),
    cacheSeconds: 30 * DAY,
  },
  list_airlines: {
    server: "aviationstack",
    description: "Search airlines.",
    input: Listing,
    output: z.object({
      rows: z.array(
        z.object({ airline_name: text, iata_code: text, status: text, country_iso2: text }),
      ),
    }),
    cacheSeconds: 30 * DAY,
  },
} satisfies ToolContracts;
