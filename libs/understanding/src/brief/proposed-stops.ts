import { TRIP_LIMITS, type Brief, type Place } from "@tripmate/contracts";
import { pathKm } from "@tripmate/travel/geo";
import { contains, isAtOrIn, isSamePlace } from "@tripmate/travel/places";
import { listed } from "@tripmate/travel/render/text";
import { allOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";
import { candidatesIn, USUAL_STAY_DAYS, type StopTools } from "./candidates.ts";
import { shortestRoute } from "./route.ts";
import { apportion, type ProposedStop } from "./share-days.ts";

type Destination = Pick<ProposedStop, "place" | "stay"> & { name: string };

const MOST_STOPS_IN_A_COUNTRY = 6;
/** With less than this for each stop, a trip is all travel. */
const FEWEST_DAYS_PER_STOP = 2;

/** One stop up to four days, two up to six, three up to ten, and one more for every four after. */
function stopsFor(days: number): number {
  if (days <= 4) return 1;
  if (days <= 6) return 2;
  return Math.min(3 + Math.floor((days - 7) / 4), MOST_STOPS_IN_A_COUNTRY);
}

function locatedIn({ destinations }: Outline): Destination[] {
  return destinations.flatMap(({ name, place, stay }) => (place ? [{ name, place, stay }] : []));
}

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

function isAvoided(place: Place, { requirements }: Outline): boolean {
  return allOf(requirements, "avoid").some(
    (avoided) => avoided.place && isAtOrIn(avoided.place, place),
  );
}

/** The towns of the sights that were asked for. */
function sightTowns({ requirements }: Outline): Place[] {
  return allOf(requirements, "sight").flatMap(({ town }) => town ?? []);
}

/** As many of an area's places as suit the days, from the best known; or else the area itself. */
async function expand(
  { name, place: area }: Destination,
  days: number,
  outline: Outline,
  tools: StopTools,
): Promise<ProposedStop[]> {
  const named = locatedIn(outline).map(({ place }) => place);
  const taken = [outline.origin, ...named].filter((place) => place !== null);
  const candidates = (await candidatesIn(area, tools)).filter(
    ({ place }) => !isAvoided(place, outline) && !taken.some((other) => isSamePlace(other, place)),
  );
  const towns = sightTowns(outline).map((town) => town.name);
  const needed = candidates.filter(({ place }) => towns.includes(place.name));
  const count = stopsFor(days) - named.filter((place) => contains(area, place)).length;
  const best = [...new Set([...needed, ...candidates])].slice(0, Math.max(1, count, needed.length));
  const chosen =
    best.length > 0
      ? candidates.filter((one) => best.includes(one))
      : [{ place: area, weight: USUAL_STAY_DAYS }];
  const split = apportion(days, chosen);
  const proposals = chosen.map(({ place }, index) => ({
    place,
    destination: name,
    weight: split[index] ?? 1,
    stay: null,
  }));
  return [
    ...proposals.slice(0, 1),
    ...shortestRoute(proposals.slice(1), proposals[0]?.place ?? null),
  ];
}

async function firstVisits(
  outline: Outline,
  days: number,
  tools: StopTools,
): Promise<ProposedStop[]> {
  const located = locatedIn(outline);
  const claims = located.map(({ place, stay }) => ({
    weight: stay?.count ?? USUAL_STAY_DAYS * (place.kind === "country" ? 2 : 1),
  }));
  const shares = apportion(days, claims);
  const proposals: ProposedStop[] = [];
  for (const [index, destination] of located.entries()) {
    const share = destination.stay?.count ?? shares[index] ?? 1;
    const room = TRIP_LIMITS.destinations - proposals.length - (located.length - index - 1);
    const inside = await expand(destination, share, outline, tools);
    const isTown = destination.place.kind === "city";
    proposals.push(
      ...inside
        .slice(0, room)
        .map((proposal) => (isTown ? { ...proposal, weight: USUAL_STAY_DAYS } : proposal)),
    );
  }
  return proposals;
}

/** Where a new stop adds the least distance. The first stop stays first. */
function shortestDetour(proposals: readonly ProposedStop[], place: Place): number {
  const route = proposals.map((proposal) => proposal.place);
  const lengths = route.map((_, index) => pathKm(route.toSpliced(index + 1, 0, place)));
  return lengths.indexOf(Math.min(...lengths)) + 1;
}

/** The draft's stops that are still wanted. A new one takes a dropped one's place and nights. */
async function revisedVisits(
  outline: Outline,
  draft: Brief,
  tools: StopTools,
): Promise<ProposedStop[]> {
  const inAreas = allOf(outline.requirements, "stop").filter(({ within }) => within);
  const located = locatedIn({
    ...outline,
    destinations: [...new Set([...outline.destinations, ...inAreas])],
  });
  const serves = ({ place, destination }: ProposedStop, wanted: Destination) =>
    destination === wanted.name || isSamePlace(place, wanted.place);
  const proposals: ProposedStop[] = draft.stops.map(({ place, destination, nights }) => {
    const stillAsked = located.some(({ name }) => name === destination);
    return {
      place,
      destination: stillAsked ? destination : place.name,
      weight: nights,
      stay: null,
    };
  });
  const isWanted = (proposal: ProposedStop) =>
    !isAvoided(proposal.place, outline) && located.some((wanted) => serves(proposal, wanted));
  const dropped = proposals.filter((proposal) => !isWanted(proposal));
  const added = located.filter(
    (wanted) => !proposals.some((proposal) => isWanted(proposal) && serves(proposal, wanted)),
  );

  const openings = [...dropped];
  const freed = sum(dropped.map(({ weight }) => weight));
  for (const destination of added) {
    const opening = openings.shift();
    const usual = Math.min(USUAL_STAY_DAYS, ...proposals.map(({ weight }) => Math.max(1, weight)));
    const nights = dropped.length === added.length ? opening?.weight : freed / added.length;
    const inside = await expand(destination, Math.ceil(nights || usual), outline, tools);
    const at = opening
      ? proposals.indexOf(opening) + 1
      : shortestDetour(proposals, destination.place);
    proposals.splice(at, 0, ...inside);
  }
  return proposals.filter((proposal) => !dropped.includes(proposal));
}

/** A shorter trip gives up stops that were chosen for it, never those that were asked for. */
function trimmed(proposals: ProposedStop[], days: number, outline: Outline): ProposedStop[] {
  if (days >= proposals.length * FEWEST_DAYS_PER_STOP) return proposals;
  const asked = [...allOf(outline.requirements, "stop"), ...sightTowns(outline)].map(
    ({ name }) => name,
  );
  const spare = proposals.findLast(
    (proposal) =>
      !asked.includes(proposal.place.name) &&
      proposals.some((other) => other !== proposal && other.destination === proposal.destination),
  );
  return spare
    ? trimmed(
        proposals.filter((proposal) => proposal !== spare),
        days,
        outline,
      )
    : proposals;
}

/** Gives each visit the time asked for it, or its share of the time asked for its area. */
function withStays(proposals: ProposedStop[], { requirements }: Outline): ProposedStop[] {
  const stops = allOf(requirements, "stop");
  return proposals.map((proposal) => {
    const own = stops.find(({ place }) => place && isSamePlace(place, proposal.place))?.stay;
    const inArea = stops.find(({ name }) => name === proposal.destination)?.stay;
    if (own ?? !inArea) return { ...proposal, stay: own ?? null };
    const siblings = proposals.filter(({ destination }) => destination === proposal.destination);
    const count = apportion(inArea.count, siblings)[siblings.indexOf(proposal)] ?? 1;
    return { ...proposal, stay: { unit: inArea.unit, count } };
  });
}

function describeChoices(proposals: readonly ProposedStop[]): string[] {
  const chosen = proposals.filter(({ place, destination }) => place.name !== destination);
  return [...new Set(chosen.map(({ destination }) => destination))].flatMap((area) => {
    const names = chosen
      .filter(({ destination }) => destination === area)
      .map(({ place }) => place.name);
    return assume("Stops", `for ${area}, the plan chooses ${listed(names)}.`);
  });
}

/** Turns the destinations into visits, a country or region into some of its places. */
export async function proposeStops(
  outline: Outline,
  days: number,
  draft: Brief | null,
  tools: StopTools,
) {
  const found = await (draft
    ? revisedVisits(outline, draft, tools)
    : firstVisits(outline, days, tools));
  const proposals = withStays(
    draft && days < draft.days ? trimmed(found, days, outline) : found,
    outline,
  );
  return { proposals, assumptions: describeChoices(proposals) };
}
