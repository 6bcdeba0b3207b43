import { TRIP_LIMITS } from "@tripmate/contracts";
import { allOf } from "@tripmate/travel/requirements";
import type { Outline } from "@tripmate/reading/outline";
import type { ProposedStop } from "./share-days.ts";

const OPENING = "A plan covers at most";

export function statesALimit(gap: string): boolean {
  return gap.startsWith(OPENING);
}

/** One sentence for each limit that the trip is past. */
export function limitsPassed({ days, travellers, destinations }: Outline): string[] {
  const asked = { days: days ?? 0, travellers: travellers ?? 0, destinations: destinations.length };
  return (["days", "travellers", "destinations"] as const)
    .filter((unit) => asked[unit] > TRIP_LIMITS[unit])
    .map((unit) => {
      const limit = `${OPENING} ${TRIP_LIMITS[unit]} ${unit}`;
      return `${limit}, and this trip has ${asked[unit]}. Ask for it in smaller parts.`;
    });
}

/** The places that were asked for and are not on the route. */
export function placesLeftOut(outline: Outline, unvisited: readonly ProposedStop[]): string[] {
  const unknown = allOf(outline.requirements, "other").filter(
    ({ about, name }) => name && (about === "stop" || about === "origin"),
  );
  const tooWide = outline.destinations.filter(({ place }) => !place);
  const names = unvisited.map(({ place }) => place.name).join(", ");
  return [
    ...unknown.map(({ reason }) => reason),
    ...tooWide.map(({ name }) => `${name} spans several countries. Name the ones to visit.`),
    ...(names ? [`Each stop needs a day, which leaves none for ${names}.`] : []),
  ];
}
