import type { Place, PlaceMatch } from "@tripmate/contracts";
import { Failure } from "@tripmate/platform";
import type { Tools } from "@tripmate/tools";

const NAMES_PER_CALL = 500;
const LONGEST_NAME = 200;
const LARGE_CITY = 500_000;

export type PlaceIndex = ReadonlyMap<string, readonly PlaceMatch[]>;

/**
 * Looks all the names up at once. Without the atlas no request can be read, so unlike other
 * sources it fails the step, which is then retried.
 */
export async function lookUpPlaces(
  tools: Tools<"find_places">,
  names: readonly string[],
): Promise<PlaceIndex> {
  const distinct = [...new Set(names)].filter((name) => name.length <= LONGEST_NAME);
  const index = new Map<string, PlaceMatch[]>();
  for (let start = 0; start < distinct.length; start += NAMES_PER_CALL) {
    const batch = distinct.slice(start, start + NAMES_PER_CALL);
    const result = await tools.call("find_places", { names: batch });
    if (!result.ok) throw new Failure("atlas_unavailable", result.gap, { kind: "retry" });
    for (const { name, matches } of result.value.results) index.set(name, matches);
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

export function isSamePlace(a: Place, b: Place): boolean {
  return a.name === b.name && a.country === b.country && a.region === b.region;
}
