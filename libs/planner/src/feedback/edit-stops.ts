import type { Place } from "@tripmate/contracts";
import { distanceKm } from "@tripmate/travel/geo";
import { USUAL_STAY_DAYS, type VisitTools } from "../brief/candidates.ts";
import { describeExpansion, expandArea, type Visit } from "../brief/visits.ts";
import { assume } from "../reading/assumptions.ts";
import type { Located } from "../reading/locate.ts";
import { worldAreaNamed } from "../reading/world-areas.ts";
import { settle, without, type Draft } from "./draft.ts";

/** With less than this for each stop, a trip is all travel. */
const FEWEST_DAYS_PER_STOP = 2;

export function removeVisits(draft: Draft, gone: readonly Visit[]): void {
  const { reading } = draft;
  draft.visits = draft.visits.filter((visit) => !gone.includes(visit));
  const names = gone.flatMap(({ place, destination }) => [place.name, destination]);
  const served = (name: string) => draft.visits.some(({ destination }) => destination === name);
  reading.destinations = reading.destinations.filter(
    ({ name }) => !names.includes(name) || served(name),
  );
  const left = names.filter((name) => !served(name));
  reading.assumptions = reading.assumptions.filter(
    (note) => !/^(?:Destination|Stops): /.test(note) || !left.some((name) => note.includes(name)),
  );
  settle(draft, "Route");
}

function afterNearest(visits: readonly Visit[], place: Place): number {
  const distances = visits.map((visit) => distanceKm(visit.place, place));
  return distances.indexOf(Math.min(...distances)) + 1;
}

/** Where a new destination goes, and the days that it is to have. */
export interface Opening {
  /** Null puts it after the stop nearest to it. */
  index: number | null;
  weight: number | null;
}

export async function addDestination(
  draft: Draft,
  located: Located & { place: Place },
  opening: Opening,
  tools: VisitTools,
): Promise<Visit[]> {
  const { reading } = draft;
  const { name, place, note } = located;
  const weight =
    opening.weight ?? Math.min(USUAL_STAY_DAYS, ...draft.visits.map((visit) => visit.weight));
  reading.wishes.avoid = without(reading.wishes.avoid, name);
  const taken = [...draft.visits, reading.origin].flatMap((named) => named?.place ?? []);
  const expansion = { days: weight, taken, avoid: reading.wishes.avoid };
  const inside = await expandArea(place, expansion, tools);
  const added = inside.map((visit) => ({ ...visit, weight: weight / inside.length }));

  draft.visits.splice(opening.index ?? afterNearest(draft.visits, place), 0, ...added);
  reading.destinations = reading.destinations.filter((other) => !worldAreaNamed(other.name));
  if (!reading.destinations.some((destination) => destination.name === name)) {
    reading.destinations.push({ name, place, days: null });
  }
  settle(draft, "Route");
  reading.assumptions.push(...assume("Destination", note), ...describeExpansion(name, inside));
  return added;
}

/** A shorter trip gives up stops that were chosen for it, never those that were asked for. */
export function trimChosenStops(draft: Draft): void {
  while (draft.days < draft.brief.days && draft.days < draft.visits.length * FEWEST_DAYS_PER_STOP) {
    const spare = draft.visits.findLast(
      (visit) =>
        visit.destination !== visit.place.name &&
        draft.visits.some((other) => other !== visit && other.destination === visit.destination),
    );
    if (!spare) return;
    removeVisits(draft, [spare]);
  }
}
