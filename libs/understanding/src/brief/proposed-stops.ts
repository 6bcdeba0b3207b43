import { TRIP_LIMITS, type Brief } from "@tripmate/contracts";
import { isSamePlace } from "@tripmate/travel/places";
import { listed } from "@tripmate/travel/render/text";
import { sum } from "@tripmate/travel/sum";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";
import { locatedIn, type Destination } from "./asked-places.ts";
import { USUAL_STAY_DAYS } from "./candidates.ts";
import { expand, openPlacesIn, type Choosing } from "./expand.ts";
import { revisedVisits } from "./revised-stops.ts";
import { apportion, withStays, type ProposedStop } from "./share-days.ts";
import { holdsRoute, liesOnRoute, routeNamed, stopsAlong } from "./touring.ts";

/** The places that a question is about, which need no choosing. */
export function stopsAsNamed(outline: Outline): {
  proposals: ProposedStop[];
  assumptions: string[];
} {
  const proposals = locatedIn(outline).map(({ name, place }) => ({
    place,
    destination: name,
    weight: 1,
    stay: null,
  }));
  return { proposals, assumptions: [] };
}

/**
 * Each destination's claim on the days. A town on a touring route has none of its own, and the
 * country around a route has only the days that the route does not need.
 */
async function claimsOn(days: number, choosing: Choosing) {
  const { outline, routes } = choosing;
  const usualDays = ({ name, place, stay }: Destination) =>
    stay?.count ??
    routeNamed(name, routes)?.usualDays ??
    USUAL_STAY_DAYS * (place.kind === "country" ? 2 : 1);
  const located = locatedIn(outline).filter(({ place }) => !liesOnRoute(place, routes));
  const inner = located.filter(({ place }) => !holdsRoute(place, routes));
  const spare = days - sum(inner.map(usualDays));
  const claims = located.map(async (destination) => {
    if (inner.includes(destination)) return [{ destination, weight: usualDays(destination) }];
    const open = spare >= USUAL_STAY_DAYS ? await openPlacesIn(destination.place, choosing) : [];
    return open.length > 0 ? [{ destination, weight: spare }] : [];
  });
  return (await Promise.all(claims)).flat();
}

/** The stops of one destination, with their days as weights. */
async function stopsAt(destination: Destination, days: number, choosing: Choosing) {
  const route = routeNamed(destination.name, choosing.routes);
  if (route) {
    const lastDay = destination.stay?.unit === "nights" ? 1 : 0;
    const along = stopsAlong(route, days + lastDay, choosing.outline);
    return along.map((stop) =>
      stop === along.at(-1) ? { ...stop, weight: stop.weight + 1 } : stop,
    );
  }
  const inside = await expand(destination, days, choosing);
  const isTown = destination.place.kind === "city";
  return inside.map((stop) => (isTown ? { ...stop, weight: USUAL_STAY_DAYS } : stop));
}

async function firstVisits(days: number, choosing: Choosing): Promise<ProposedStop[]> {
  const claims = await claimsOn(days, choosing);
  const shares = apportion(days, claims);
  const proposals: ProposedStop[] = [];
  for (const [index, { destination }] of claims.entries()) {
    const share = destination.stay?.count ?? shares[index] ?? 1;
    const room = TRIP_LIMITS.destinations - proposals.length - (claims.length - index - 1);
    const stops = await stopsAt(destination, share, choosing);
    const fresh = stops.filter(
      ({ place }) => !proposals.some((one) => isSamePlace(one.place, place)),
    );
    proposals.push(...fresh.slice(0, room));
  }
  return proposals;
}

function describeChoices(proposals: readonly ProposedStop[]): string[] {
  const chosen = proposals.filter(({ place, destination }) => place.name !== destination);
  return [...new Set(chosen.map(({ destination }) => destination))].flatMap((area) => {
    const stops = chosen.filter(({ destination }) => destination === area);
    const names = listed(stops.map(({ place }) => place.name));
    const tour = stops[0]?.tour;
    const source = tour ? ", from the guide's model-written route" : "";
    const ending = tour?.loops ? ` It ends with the way back to ${tour.gateway}.` : "";
    return assume("Stops", `for ${area}, the plan chooses ${names}${source}.${ending}`);
  });
}

/** Turns the destinations into visits: a country, a region or a touring route into its places. */
export async function proposeStops(days: number, draft: Brief | null, choosing: Choosing) {
  const found = await (draft ? revisedVisits(draft, days, choosing) : firstVisits(days, choosing));
  const proposals = withStays(found, choosing.outline);
  return { proposals, assumptions: describeChoices(proposals) };
}
