// The requirements that edits have left on a trip. Each names one thing exactly, where words may name many.
import type { Brief, Leg, Requirement, RequirementOf } from "@tripmate/contracts";
import { wayOf } from "../journey-times.ts";
import { mentions } from "../names.ts";
import { allOf } from "../requirements.ts";

export const isByHand = ({ source }: Pick<Requirement, "source">) => source === "edit";

export function pickedJourney({ from, to }: Pick<Leg, "from" | "to">, { requirements }: Brief) {
  return allOf(requirements, "journey").findLast((one) => one.from === from && one.to === to);
}

/** An offer is known by its name and time, since a search for other dates may give it a new id. */
export function isJourneyPicked(leg: Leg, picked: RequirementOf<"journey">): boolean {
  return picked.option_id
    ? leg.name === picked.name && (picked.departs ?? leg.departs) === leg.departs
    : !leg.option_id && (wayOf(leg) ?? null) === picked.way;
}

/** A stay that later words name for the stop takes its place. */
export function pickedStay(place: string, { requirements, wishes }: Brief) {
  const picked = allOf(requirements, "stay").findLast((one) => isByHand(one) && one.stop === place);
  const named = wishes.stays.findLast((wish) => wish.place === place);
  return picked && (!named || mentions(picked.name, named.name)) ? picked : undefined;
}

/** Of a sight or a restaurant. */
export function isRemoved(name: string, place: string, { requirements }: Brief): boolean {
  return requirements.some(
    (one) => one.kind === "avoid" && one.stop === place && one.name === name,
  );
}

/** A move keeps to its day at the stop when earlier stops grow or shrink. Null if there is no such day. */
export function dayOfMove({ at }: RequirementOf<"sight">, { stops }: Brief): number | null {
  const stop = stops.find(({ place }) => place.name === at?.stop);
  return at && stop && at.day <= stop.days ? stop.first_day + at.day - 1 : null;
}
