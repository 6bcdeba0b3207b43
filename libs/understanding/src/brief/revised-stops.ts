// The stops of a trip that has a draft. What feedback does not touch stays.
import type { Brief, Place } from "@tripmate/contracts";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { pathKm } from "@tripmate/travel/geo";
import { isSamePlace } from "@tripmate/travel/places";
import { allOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import type { Outline } from "@tripmate/reading/outline";
import { isAskedFor, isAvoided, locatedIn, type Destination } from "./asked-places.ts";
import { USUAL_STAY_DAYS } from "./candidates.ts";
import { expand, type Choosing } from "./expand.ts";
import { withStays, type ProposedStop } from "./share-days.ts";
import { holdsRoute, routeNamed, stopsAlong, type TouringRoute } from "./touring.ts";

/** With less than this for each stop, a trip is all travel. */
const FEWEST_DAYS_PER_STOP = 2;

/** Where a new stop adds the least distance. The first stop stays first. */
function shortestDetour(proposals: readonly ProposedStop[], place: Place): number {
  const route = proposals.map((proposal) => proposal.place);
  const lengths = route.map((_, index) => pathKm(route.toSpliced(index + 1, 0, place)));
  return lengths.indexOf(Math.min(...lengths)) + 1;
}

const standsAmong = (proposals: readonly ProposedStop[], { place }: ProposedStop) =>
  proposals.find((other) => isSamePlace(other.place, place));

/** The draft's stops that are still wanted. A new one takes a dropped one's place and nights. */
async function stillWanted(draft: Brief, days: number, choosing: Choosing) {
  const { outline, routes } = choosing;
  const inAreas = allOf(outline.requirements, "stop").filter(({ within }) => within);
  const located = locatedIn({
    ...outline,
    destinations: [...new Set([...outline.destinations, ...inAreas])],
  });
  const serves = ({ place, destination }: ProposedStop, wanted: Destination) =>
    destination === wanted.name || isSamePlace(place, wanted.place);
  const proposals = draft.stops.map(({ place, destination, nights, tour }): ProposedStop => {
    const stillAsked = located.some(({ name }) => name === destination);
    return {
      place,
      destination: stillAsked ? destination : place.name,
      weight: nights,
      stay: null,
      ...(tour && routeNamed(tour.name, routes) && { tour }),
    };
  });
  const isWanted = (proposal: ProposedStop) =>
    !isAvoided(proposal.place, outline) && located.some((wanted) => serves(proposal, wanted));
  const dropped = proposals.filter((proposal) => !isWanted(proposal));
  const added = located.filter(
    (wanted) =>
      !holdsRoute(wanted.place, routes) &&
      !proposals.some((proposal) => isWanted(proposal) && serves(proposal, wanted)),
  );

  const openings = [...dropped];
  const freed = sum(dropped.map(({ weight }) => weight));
  for (const destination of added) {
    const opening = openings.shift();
    const usual = Math.min(USUAL_STAY_DAYS, ...proposals.map(({ weight }) => Math.max(1, weight)));
    const nights = dropped.length === added.length ? opening?.weight : freed / added.length;
    const route = routeNamed(destination.name, routes);
    const kept = proposals.filter((proposal) => !dropped.includes(proposal));
    const spareDays = Math.max(days - sum(kept.map(({ weight }) => weight)), Math.ceil(days / 2));
    const inside = route
      ? stopsAlong(route, destination.stay?.count ?? spareDays, outline)
      : await expand(destination, Math.ceil(nights || usual), choosing);
    const at = opening
      ? proposals.indexOf(opening) + 1
      : shortestDetour(proposals, destination.place);
    proposals.splice(at, 0, ...inside.filter((proposal) => !standsAmong(kept, proposal)));
  }
  return proposals.filter((proposal) => !dropped.includes(proposal));
}

/** A shorter trip gives up stops that were chosen for it, never those that were asked for. */
function trimmed(proposals: ProposedStop[], days: number, outline: Outline): ProposedStop[] {
  if (days >= proposals.length * FEWEST_DAYS_PER_STOP) return proposals;
  const spare = proposals.findLast(
    (proposal) =>
      !proposal.tour &&
      !isAskedFor(proposal.place, outline) &&
      proposals.some((other) => other !== proposal && other.destination === proposal.destination),
  );
  return spare
    ? trimmed(proposals.toSpliced(proposals.indexOf(spare), 1), days, outline)
    : proposals;
}

/** A touring route gains or gives up stops for its new share of the days. */
function refitted(proposals: ProposedStop[], route: TouringRoute, days: number, outline: Outline) {
  const along = stopsAlong(route, days, outline);
  const kept = proposals.flatMap(
    (one) => standsAmong(along, one) ?? (one.destination === route.asked.name ? [] : one),
  );
  return along
    .filter((one) => !kept.includes(one))
    .reduce((all, one) => all.toSpliced(shortestDetour(all, one.place), 0, one), kept);
}

export async function revisedVisits(draft: Brief, days: number, choosing: Choosing) {
  const { outline, routes } = choosing;
  const wanted = await stillWanted(draft, days, choosing);
  // Nights that are set by hand add no stop and take none away.
  const isEdited = outline.requirements.some(
    (one) => isByHand(one) && !draft.requirements.includes(one),
  );
  if (isEdited) return wanted;
  const timed = withStays(wanted, outline);
  const nightsOf = (stops: ProposedStop[], scale = 1) =>
    sum(stops.map(({ stay, weight }) => stay?.count ?? weight * scale));
  // A night more at one stop makes the trip longer, and is no reason for another stop.
  const isResized = days !== draft.days && nightsOf(timed) !== days - 1;
  const wasRetimed = ({ asked }: TouringRoute) =>
    asked.stay !== null &&
    asked.stay !== allOf(draft.requirements, "stop").find(({ name }) => name === asked.name)?.stay;

  const fitted = routes
    .filter((route) => isResized || wasRetimed(route))
    .reduce((proposals, route) => {
      const others = timed.filter(({ tour }) => tour?.name !== route.tour.name);
      const share = Math.max(1, Math.round(days - nightsOf(others, days / draft.days)));
      return refitted(proposals, route, share, outline);
    }, wanted);
  return days < draft.days ? trimmed(fitted, days, outline) : fitted;
}
