import { TRIP_LIMITS, type Brief, type Place, type RequirementOf } from "@tripmate/contracts";
import { pathKm } from "@tripmate/travel/geo";
import { contains, isAtOrIn, isSamePlace } from "@tripmate/travel/places";
import { listed } from "@tripmate/travel/render/text";
import { allOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";
import { candidatesIn, USUAL_STAY_DAYS, type VisitTools } from "./candidates.ts";
import { shortestRoute } from "./route.ts";
import { apportion } from "./share-days.ts";

/** A stop before its days are settled. */
export interface Visit {
  place: Place;
  destination: string;
  /** Its claim on the nights that are shared out. */
  weight: number;
  /** The time there that was asked for. */
  stay: RequirementOf<"stop">["stay"];
}

type Destination = Pick<Visit, "place" | "stay"> & { name: string };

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
export function visitsAsNamed(outline: Outline): { visits: Visit[]; assumptions: string[] } {
  const visits = locatedIn(outline).map(({ name, place }) => ({
    place,
    destination: name,
    weight: 1,
    stay: null,
  }));
  return { visits, assumptions: [] };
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
  tools: VisitTools,
): Promise<Visit[]> {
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
  const visits = chosen.map(({ place }, index) => ({
    place,
    destination: name,
    weight: split[index] ?? 1,
    stay: null,
  }));
  return [...visits.slice(0, 1), ...shortestRoute(visits.slice(1), visits[0]?.place ?? null)];
}

async function firstVisits(outline: Outline, days: number, tools: VisitTools): Promise<Visit[]> {
  const located = locatedIn(outline);
  const claims = located.map(({ place, stay }) => ({
    weight: stay?.count ?? USUAL_STAY_DAYS * (place.kind === "country" ? 2 : 1),
  }));
  const shares = apportion(days, claims);
  const visits: Visit[] = [];
  for (const [index, destination] of located.entries()) {
    const share = destination.stay?.count ?? shares[index] ?? 1;
    const room = TRIP_LIMITS.destinations - visits.length - (located.length - index - 1);
    const inside = await expand(destination, share, outline, tools);
    const isTown = destination.place.kind === "city";
    visits.push(
      ...inside
        .slice(0, room)
        .map((visit) => (isTown ? { ...visit, weight: USUAL_STAY_DAYS } : visit)),
    );
  }
  return visits;
}

/** Where a new stop adds the least distance. The first stop stays first. */
function shortestDetour(visits: readonly Visit[], place: Place): number {
  const route = visits.map((visit) => visit.place);
  const lengths = route.map((_, index) => pathKm(route.toSpliced(index + 1, 0, place)));
  return lengths.indexOf(Math.min(...lengths)) + 1;
}

/** The draft's stops that are still wanted. A new one takes a dropped one's place and nights. */
async function revisedVisits(outline: Outline, draft: Brief, tools: VisitTools): Promise<Visit[]> {
  const inAreas = allOf(outline.requirements, "stop").filter(({ within }) => within);
  const located = locatedIn({
    ...outline,
    destinations: [...new Set([...outline.destinations, ...inAreas])],
  });
  const serves = ({ place, destination }: Visit, wanted: Destination) =>
    destination === wanted.name || isSamePlace(place, wanted.place);
  const visits: Visit[] = draft.stops.map(({ place, destination, nights }) => {
    const stillAsked = located.some(({ name }) => name === destination);
    return {
      place,
      destination: stillAsked ? destination : place.name,
      weight: nights,
      stay: null,
    };
  });
  const isWanted = (visit: Visit) =>
    !isAvoided(visit.place, outline) && located.some((wanted) => serves(visit, wanted));
  const dropped = visits.filter((visit) => !isWanted(visit));
  const added = located.filter(
    (wanted) => !visits.some((visit) => isWanted(visit) && serves(visit, wanted)),
  );

  const openings = [...dropped];
  const freed = sum(dropped.map(({ weight }) => weight));
  for (const destination of added) {
    const opening = openings.shift();
    const usual = Math.min(USUAL_STAY_DAYS, ...visits.map(({ weight }) => Math.max(1, weight)));
    const nights = dropped.length === added.length ? opening?.weight : freed / added.length;
    const inside = await expand(destination, Math.ceil(nights || usual), outline, tools);
    const at = opening ? visits.indexOf(opening) + 1 : shortestDetour(visits, destination.place);
    visits.splice(at, 0, ...inside);
  }
  return visits.filter((visit) => !dropped.includes(visit));
}

/** A shorter trip gives up stops that were chosen for it, never those that were asked for. */
function trimmed(visits: Visit[], days: number, outline: Outline): Visit[] {
  if (days >= visits.length * FEWEST_DAYS_PER_STOP) return visits;
  const asked = [...allOf(outline.requirements, "stop"), ...sightTowns(outline)].map(
    ({ name }) => name,
  );
  const spare = visits.findLast(
    (visit) =>
      !asked.includes(visit.place.name) &&
      visits.some((other) => other !== visit && other.destination === visit.destination),
  );
  return spare
    ? trimmed(
        visits.filter((visit) => visit !== spare),
        days,
        outline,
      )
    : visits;
}

/** Gives each visit the time asked for it, or its share of the time asked for its area. */
function withStays(visits: Visit[], { requirements }: Outline): Visit[] {
  const stops = allOf(requirements, "stop");
  return visits.map((visit) => {
    const own = stops.find(({ place }) => place && isSamePlace(place, visit.place))?.stay;
    const inArea = stops.find(({ name }) => name === visit.destination)?.stay;
    if (own ?? !inArea) return { ...visit, stay: own ?? null };
    const siblings = visits.filter(({ destination }) => destination === visit.destination);
    const count = apportion(inArea.count, siblings)[siblings.indexOf(visit)] ?? 1;
    return { ...visit, stay: { unit: inArea.unit, count } };
  });
}

function describeChoices(visits: readonly Visit[]): string[] {
  const chosen = visits.filter(({ place, destination }) => place.name !== destination);
  return [...new Set(chosen.map(({ destination }) => destination))].flatMap((area) => {
    const names = chosen
      .filter(({ destination }) => destination === area)
      .map(({ place }) => place.name);
    return assume("Stops", `for ${area}, the plan chooses ${listed(names)}.`);
  });
}

/** Turns the destinations into visits, a country or region into some of its places. */
export async function planVisits(
  outline: Outline,
  days: number,
  draft: Brief | null,
  tools: VisitTools,
) {
  const found = await (draft
    ? revisedVisits(outline, draft, tools)
    : firstVisits(outline, days, tools));
  const visits = withStays(
    draft && days < draft.days ? trimmed(found, days, outline) : found,
    outline,
  );
  return { visits, assumptions: describeChoices(visits) };
}
