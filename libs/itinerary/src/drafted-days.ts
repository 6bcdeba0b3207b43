// Reads a draft's days back, for a trip that has changed since.
import type { Activity, Leg, Plan, PlanDay } from "@tripmate/contracts";
import { isRemoved } from "@tripmate/travel/edits/in-force";
import { findNamed, mentions } from "@tripmate/travel/names";
import { sightsOn } from "@tripmate/travel/sights";
import { likelyLegs } from "./choosing/index.ts";
import { NOTHING_KEPT } from "./choosing/kept.ts";
import type { DayFrame } from "./frame.ts";
import type { Taste } from "./taste.ts";
import { sightsAt, type Trip } from "./trip.ts";
import { fits, unverifiedVisit, type FilledDay, type Visit } from "./visit.ts";

export function draftedLegs(before: Trip, draft: Plan): Leg[] {
  const hasOffer = draft.flights.some(({ option_id }) => option_id);
  return hasOffer ? draft.flights : likelyLegs(before, NOTHING_KEPT);
}

/** Pairs a day with the one in the same position at the same stop. */
export function counterpart(
  frame: DayFrame,
  frames: readonly DayFrame[],
  oldFrames: readonly DayFrame[],
) {
  const atSameStop = ({ place }: DayFrame): boolean => place.name === frame.place.name;
  return oldFrames.filter(atSameStop)[frames.filter(atSameStop).indexOf(frame)];
}

export function asVisits(trip: Trip, place: string, sights: readonly Activity[]): Visit[] {
  const known = sightsAt(trip, place);
  return sights
    .filter(({ name }) => !isRemoved(name, place, trip.brief))
    .map(({ name, source }) => (source && findNamed(known, name)) ?? unverifiedVisit(name));
}

/** Without those that are seen before moving on, which belong to the stop before. */
export function visitsOf(trip: Trip, day: PlanDay): Visit[] {
  return asVisits(
    trip,
    day.place,
    sightsOn(day).filter(({ place }) => !place),
  );
}

/** What a model wrote of the day, as against what its frame gave it. */
export const modelNoteOf = (day: PlanDay | undefined, frame: DayFrame | undefined) =>
  day?.notes?.find((text) => !frame?.notes.includes(text));

/** Takes out, in place, the least wanted sights until the rest fit. */
export function trimToFit({ frame, visits }: FilledDay, { wanted }: Taste): void {
  const isSpare = ({ name }: Visit) => !wanted.some((wish) => mentions(name, wish));
  while (visits.length > 0 && !fits(frame, visits)) visits.splice(visits.findLastIndex(isSpare), 1);
}
