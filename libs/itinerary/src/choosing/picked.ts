// Finds what was picked by hand among the options. A search for other dates may give it a new id.
import type { Offer, Requirement, RequirementOf, TravelStyle } from "@tripmate/contracts";
import { isByHand, isJourneyPicked } from "@tripmate/travel/edits/in-force";
import type { Trip } from "../trip.ts";
import type { JourneyOption } from "./journeys.ts";
import { BREACH } from "./option.ts";

export const isPick = (one: Requirement) =>
  isByHand(one) && (one.kind === "stay" || one.kind === "journey");

export function withoutPicks(trip: Trip): Trip {
  const requirements = trip.brief.requirements.filter((one) => !isPick(one));
  return { ...trip, brief: { ...trip.brief, requirements } };
}

/** The one with its id, or else all those with its name. */
export function offersPicked<Own extends Offer>(
  { name, option_id }: RequirementOf<"stay">,
  offers: readonly Own[],
): Own[] {
  const named = offers.filter((offer) => offer.name === name);
  const same = named.filter(({ id }) => id === option_id);
  return same.length > 0 ? same : named;
}

export function journeyPicked(
  picked: RequirementOf<"journey">,
  options: readonly JourneyOption[],
  style: TravelStyle,
): JourneyOption | undefined {
  const alike = options.filter(({ legIn }) => isJourneyPicked(legIn(style), picked));
  return alike.find(({ legIn }) => legIn(style).option_id === picked.option_id) ?? alike[0];
}

/** The travellers' own car must serve every leg, so the estimate stays for when it cannot. */
export function onlyPicked(picked: JourneyOption, options: readonly JourneyOption[]) {
  const fallback = picked.isOwnCar ? options.slice(-1) : [];
  return [picked, ...fallback.map((one) => ({ ...one, breach: one.breach + BREACH.broken }))];
}
