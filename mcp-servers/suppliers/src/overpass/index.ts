// Sights and restaurants from OpenStreetMap, through an Overpass server.
import { SEARCH_ARGUMENTS } from "@tripmate/contracts";
import { createSource, type Tool } from "@tripmate/mcp-host";
import pLimit from "p-limit";
import { z } from "zod";
import { ifValid, searchTool, type Option } from "../search-tool.ts";
import { choose, type MappedPlace } from "./choose.ts";
import { QUERY_SECONDS, queryFor } from "./query.ts";

/** What the public servers allow one address. */
const REQUESTS_AT_ONCE = 2;
const TRANSFER_SECONDS = 5;
const DESCRIPTION =
  "Sights or restaurants near a place. Data © OpenStreetMap contributors, under the ODbL.";

const Point = z.object({ lat: z.number(), lon: z.number() });

/** A node has a position, and a way or a relation a centre. */
const Element = z.object({
  type: z.enum(["node", "way", "relation"]),
  id: z.int(),
  ...Point.partial().shape,
  center: Point.optional(),
  tags: z.record(z.string(), z.string()),
});
type Element = z.infer<typeof Element>;

/** A query that runs out of time or memory still gets status 200, with a `remark`. */
const Reply = z.object({ elements: z.array(ifValid(Element)), remark: ifValid(z.string()) });

function cuisinesOf({ cuisine = "", amenity }: MappedPlace["tags"]): string[] {
  const listed = cuisine
    .split(/[;,]/)
    .map((word) => word.trim().toLowerCase().replaceAll("_", " "));
  return [...listed.filter(Boolean), ...(amenity === "cafe" ? ["cafe"] : [])];
}

function placeOf({ type, id, tags, center, ...node }: Element): MappedPlace[] {
  const { lat, lon } = center ?? node;
  const name = tags["name:en"] ?? tags["name"];
  if (!name || lat === undefined || lon === undefined) return [];
  const at = { latitude: lat, longitude: lon };
  return [{ id: `${type}/${id}`, name, at, cuisines: cuisinesOf(tags), tags }];
}

function optionOf({ id, name, at, cuisines, tags }: MappedPlace, isSight: boolean): Option {
  const website = tags["website"] ?? tags["contact:website"] ?? "";
  return {
    id,
    name,
    at,
    opening_hours: tags["opening_hours"],
    cuisines: cuisines.length > 0 ? cuisines : undefined,
    wheelchair: tags["wheelchair"],
    price: isSight && tags["fee"] === "no" ? { amount: 0, currency: "USD" } : undefined,
    url: /^https?:\/\//.test(website) ? website : `https://www.openstreetmap.org/${id}`,
  };
}

export function overpassTool(url: string): Tool {
  const overpass = createSource({
    name: "Overpass",
    // Whether it may be called offline was settled when its URL was, and the caller logs a problem.
    env: { TRIPMATE_LOG_LEVEL: "silent" },
    url,
    defaultUrl: url,
    headers: { "user-agent": "TripMate/1.0 (a self-hosted trip planner)" },
    timeoutMs: (QUERY_SECONDS + TRANSFER_SECONDS) * 1000,
  });
  const inTurn = pLimit(REQUESTS_AT_ONCE);

  return searchTool(
    DESCRIPTION,
    SEARCH_ARGUMENTS.search_places,
    async ({ place, kind }, signal) => {
      const query = { data: queryFor(kind, place) };
      const reply = await inTurn(() => overpass.get({ query, schema: Reply, signal }));
      if (!reply.ok) return { options: [], problem: reply.cause.replace(/\.$/, "") };
      const { elements, remark } = reply.data;
      if (remark?.includes("error")) {
        return { options: [], problem: "Overpass could not finish the search" };
      }
      const places = elements.flatMap((element) => (element ? placeOf(element) : []));
      return { options: choose(kind, places, place).map((one) => optionOf(one, kind === "sight")) };
    },
  );
}
