import type { Brief, Requirement, RequirementOf } from "@tripmate/contracts";
import { sameName } from "@tripmate/travel/names";
import { isAtOrIn } from "@tripmate/travel/places";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { assume } from "@tripmate/reading/assumptions";
import { straighten } from "./route.ts";
import type { ProposedStop } from "./share-days.ts";

/** Unless they are to come first or last, the named stops only trade places with each other. */
function inOrder(
  proposals: ProposedStop[],
  { names, anchor }: RequirementOf<"order">,
): ProposedStop[] {
  const called = (name: string) =>
    proposals.filter(
      ({ place, destination }) => sameName(place.name, name) || destination === name,
    );
  const named = [...new Set(names.flatMap(called))];
  const others = proposals.filter((proposal) => !named.includes(proposal));
  if (anchor) return anchor === "first" ? [...named, ...others] : [...others, ...named];
  const turns = [...named];
  return proposals.map((proposal) =>
    named.includes(proposal) ? (turns.shift() ?? proposal) : proposal,
  );
}

/** The order that was asked for. A new trip with none is straightened if it zigzags. */
export function orderStops(
  given: ProposedStop[],
  requirements: readonly Requirement[],
  draft: Brief | null,
) {
  const orders = allOf(requirements, "order");
  const isSettled =
    draft !== null || given.every(({ stay }) => stay) || given.some(({ tour }) => tour);
  const route = isSettled ? { stops: given, savedKm: 0 } : straighten(given);
  const ordered = orders.reduce(inOrder, route.stops);
  const lastPlace = lastOf(requirements, "return_from")?.place;
  const isLast = ({ place }: ProposedStop) =>
    Number(lastPlace !== undefined && isAtOrIn(lastPlace, place));
  const proposals = ordered.toSorted((a, b) => isLast(a) - isLast(b));

  const order = proposals.map(({ place }) => place.name).join(", ");
  const opening = `Route: the order is changed to ${order},`;
  if (draft) {
    return { proposals, assumptions: draft.assumptions.filter((note) => note.startsWith(opening)) };
  }
  const straightened =
    route.savedKm > 0 && proposals.every((proposal, index) => proposal === route.stops[index]);
  const note = `the order is changed to ${order}, which saves about ${route.savedKm} km.`;
  return { proposals, assumptions: assume("Route", straightened ? note : null) };
}
