import { TRIP_LIMITS, type Place } from "@tripmate/contracts";
import { fold } from "@tripmate/travel/parse/text";
import { listed } from "@tripmate/travel/render/text";
import { sum } from "@tripmate/travel/sum";
import { assume } from "../reading/assumptions.ts";
import { isSamePlace } from "../reading/atlas.ts";
import type { Reading } from "../reading/reading.ts";
import { candidatesIn, USUAL_STAY_DAYS, type VisitTools } from "./candidates.ts";
import { shortestRoute } from "./route.ts";
import { apportion } from "./share-days.ts";

/** A stop before its days are settled. */
export interface Visit {
  place: Place;
  destination: string;
  /** Its claim on the days that are shared out. */
  weight: number;
  /** Days that were asked for. */
  days: number | null;
}

export function weightOf(visits: readonly Visit[]): number {
  return sum(visits.map(({ weight }) => weight));
}

const MOST_STOPS_IN_A_COUNTRY = 6;

/** One stop up to four days, two up to six, three up to ten, and one more for every four after. */
function stopsFor(days: number): number {
  if (days <= 4) return 1;
  if (days <= 6) return 2;
  return Math.min(3 + Math.floor((days - 7) / 4), MOST_STOPS_IN_A_COUNTRY);
}

interface Expansion {
  days: number;
  /** Places that are already on the trip, its origin among them. */
  taken: readonly Place[];
  avoid: readonly string[];
}

/** As many of an area's places as suit the days, from the best known; or else the area itself. */
export async function expandArea(
  area: Place,
  { days, taken, avoid }: Expansion,
  tools: VisitTools,
): Promise<Visit[]> {
  const avoided = new Set(avoid.map(fold));
  const candidates = (await candidatesIn(area, tools)).filter(
    ({ place }) =>
      !avoided.has(fold(place.name)) && !taken.some((other) => isSamePlace(other, place)),
  );
  const chosen =
    candidates.length > 0
      ? candidates.slice(0, stopsFor(days))
      : [{ place: area, weight: USUAL_STAY_DAYS }];
  const visits = chosen.map((visit) => ({ ...visit, destination: area.name, days: null }));
  return [...visits.slice(0, 1), ...shortestRoute(visits.slice(1), visits[0]?.place ?? null)];
}

export function describeExpansion(area: string, visits: readonly Visit[]): string[] {
  const names = visits.map(({ place }) => place.name).filter((name) => name !== area);
  if (names.length === 0) return [];
  return assume("Stops", `for ${area}, the plan chooses ${listed(names)}.`);
}

/** Turns the located destinations into visits, a country or region into some of its places. */
export async function planVisits(
  reading: Reading,
  days: number,
  tools: VisitTools,
): Promise<{ visits: Visit[]; assumptions: string[] }> {
  const located = reading.destinations.flatMap(({ place, ...rest }) =>
    place ? [{ ...rest, place }] : [],
  );
  const claims = located.map(({ place, days: asked }) => ({
    weight: asked ?? USUAL_STAY_DAYS * (place.kind === "country" ? 2 : 1),
  }));
  const shares = apportion(days, claims);
  const taken = [reading.origin, ...located].flatMap((named) =>
    named?.place?.kind === "city" ? named.place : [],
  );

  const visits: Visit[] = [];
  const assumptions: string[] = [];
  for (const [index, { name, place, days: asked }] of located.entries()) {
    if (place.kind === "city") {
      visits.push({ place, destination: name, weight: USUAL_STAY_DAYS, days: asked });
      continue;
    }
    const share = asked ?? shares[index] ?? 1;
    const room = TRIP_LIMITS.destinations - visits.length - (located.length - index - 1);
    const expansion = { days: share, taken, avoid: reading.wishes.avoid };
    const inside = (await expandArea(place, expansion, tools)).slice(0, room);
    const split = apportion(share, inside);
    for (const [position, visit] of inside.entries()) {
      const weight = split[position] ?? 1;
      visits.push({ ...visit, weight, days: asked && weight });
    }
    taken.push(...inside.map((visit) => visit.place));
    assumptions.push(...describeExpansion(name, inside));
  }
  return { visits, assumptions };
}
