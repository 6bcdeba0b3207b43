import type { Requirement, TripConstraints } from "@tripmate/contracts";
import { addDays } from "@tripmate/travel/calendar";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { outlineOf } from "./outline.ts";

const PACE_WORDS = { relaxed: "relaxation", packed: "packed" };

/** The requirements in the short form that a run shows as `trip_constraints`. */
export function constraintsOf(requirements: readonly Requirement[]): TripConstraints {
  const { origin, destinations, start, end, days, travellers, budget, business } =
    outlineOf(requirements);
  const unknown = (about: string) =>
    allOf(requirements, "other").flatMap((one) =>
      one.about === about && one.name ? [one.name] : [],
    );
  const [unknownOrigin] = unknown("origin");
  const unlocatedOrigin = unknownOrigin ? { name: unknownOrigin, country: null } : null;
  function asDestination(one: Requirement): TripConstraints["destinations"] {
    if (one.kind === "other" && one.about === "stop" && one.name) {
      return [{ name: one.name, country: null }];
    }
    const isDestination =
      one.kind === "stop" && (destinations.includes(one) || one.within !== undefined);
    return isDestination ? [{ name: one.name, country: one.place?.country ?? null }] : [];
  }
  const style = lastOf(requirements, "style");
  const likings = requirements.flatMap((one) => {
    if (one.kind === "interest" || one.kind === "need") return one.name;
    if (one.kind === "must_allow" && one.name === "pets") return one.name;
    if (one.kind === "party" && one.children > 0) return "family";
    return one.kind === "pace" ? PACE_WORDS[one.pace] : [];
  });
  return {
    origin: origin ? { name: origin.name, country: origin.country } : unlocatedOrigin,
    destinations: requirements.flatMap(asDestination),
    start_date: start ?? (end && days ? addDays(end, 1 - days) : null),
    end_date: end,
    days,
    travellers,
    budget: budget && { amount: budget.amount, currency: budget.currency, scope: budget.scope },
    purpose: lastOf(requirements, "purpose")?.name ?? (business ? "business" : null),
    style:
      style?.name ??
      style?.style ??
      lastOf(requirements, "hotel_class")?.style ??
      unknown("style")[0] ??
      null,
    preferences: [...new Set(likings)],
  };
}
