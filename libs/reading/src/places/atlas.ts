import type { Place, PlaceMatch, ToolOutput } from "@tripmate/contracts";
import { Failure } from "@tripmate/platform";
import type { Tools } from "@tripmate/tools";

export const READING_TOOLS = ["find_places", "find_sights"] as const;
export type ReadingTools = Tools<(typeof READING_TOOLS)[number]>;

const NAMES_PER_CALL = 500;
const LONGEST_NAME = 200;
const LARGE_CITY = 500_000;

export type AtlasEntry = ToolOutput<"find_places">["results"][number];
export type GuideSight = ToolOutput<"find_sights">["results"][number]["sights"][number];

function inBatches(names: readonly string[]): string[][] {
  const distinct = [...new Set(names)].filter((name) => name.length <= LONGEST_NAME);
  const count = Math.ceil(distinct.length / NAMES_PER_CALL);
  return Array.from({ length: count }, (_, batch) =>
    distinct.slice(batch * NAMES_PER_CALL, (batch + 1) * NAMES_PER_CALL),
  );
}

/**
 * Without the atlas no request can be read, so unlike other sources it fails the step, which is
 * then retried. `loosely` also tries each name as an airport and as a misspelling.
 */
export async function lookUpPlaces(tools: ReadingTools, names: readonly string[], loosely = false) {
  const index = new Map<string, AtlasEntry>();
  for (const batch of inBatches(names)) {
    const result = await tools.call("find_places", { names: batch, loosely });
    if (!result.ok) throw new Failure("atlas_unavailable", result.cause, { kind: "retry" });
    for (const entry of result.value.results) index.set(entry.name, entry);
  }
  return index;
}

/** Without the guide, a sight is only a name, which the plan then shows as unverified. */
export async function lookUpSights(tools: ReadingTools, names: readonly string[]) {
  const index = new Map<string, GuideSight[]>();
  for (const batch of inBatches(names)) {
    const result = await tools.call("find_sights", { names: batch });
    if (!result.ok) break;
    for (const { name, sights } of result.value.results) index.set(name, sights);
  }
  return index;
}

/** Whether a place is so well known that its name means it, with no cue around it. */
export function isProminent(match: PlaceMatch): boolean {
  const large = match.matched === "name" && (match.population ?? 0) >= LARGE_CITY;
  return match.kind === "country" || match.well_known || large;
}

export function toPlace({ matched, well_known, ...place }: PlaceMatch): Place {
  return place;
}
