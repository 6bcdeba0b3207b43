// What the requirements say of where the trip goes, and where it must not.
import type { Place } from "@tripmate/contracts";
import { isAtOrIn } from "@tripmate/travel/places";
import { allOf } from "@tripmate/travel/requirements";
import type { Outline } from "@tripmate/reading/outline";
import type { ProposedStop } from "./share-days.ts";

export type Destination = Pick<ProposedStop, "place" | "stay"> & { name: string };

export function locatedIn({ destinations }: Outline): Destination[] {
  return destinations.flatMap(({ name, place, stay }) => (place ? [{ name, place, stay }] : []));
}

export function isAvoided(place: Place, { requirements }: Outline): boolean {
  return allOf(requirements, "avoid").some(
    (avoided) => avoided.place && isAtOrIn(avoided.place, place),
  );
}

/** The towns of the sights that were asked for. */
export function sightTowns({ requirements }: Outline): Place[] {
  return allOf(requirements, "sight").flatMap(({ town }) => town ?? []);
}

/** Whether a place was asked for, itself or by one of its sights. */
export function isAskedFor(place: Place, outline: Outline): boolean {
  const asked = [...allOf(outline.requirements, "stop"), ...sightTowns(outline)];
  return asked.some(({ name }) => name === place.name);
}
