import type { PartOfDay, Sight } from "@tripmate/contracts";
import { anyOf, pattern } from "@tripmate/travel/parse/text";
import { isClosedOn, USUAL_VISIT_HOURS } from "@tripmate/travel/sights";
import { sum } from "@tripmate/travel/sum";
import type { DayFrame } from "./frame.ts";

/** A sight from the findings or, with no source, one that the traveller or a model named. */
export type Visit = Omit<Sight, "source"> & {
  source: Sight["source"] | null;
  /** The part of the day that was asked for it. */
  part?: PartOfDay;
};

/** What was chosen for a day. A model also writes it a note. */
export interface FilledDay {
  frame: DayFrame;
  visits: Visit[];
  note?: string | undefined;
}

const DAY_TRIP_HOURS = 6;
const TRANSFER_HOURS = 0.75;
const LATE = anyOf(`
  dusk, sunset, after dark, at night, evenings?, night (?:market|bazaar|safari), floodlit, dinner,
  lights`);
const BEST_LATE = pattern`\b${LATE}\b`;
const BEST_EARLY = /\b(dawn|sunrise|early|breakfast|mornings?|at opening)\b/i;

export function emptyDays(frames: readonly DayFrame[]): FilledDay[] {
  return frames.map((frame) => ({ frame, visits: [] }));
}

export function unverifiedVisit(name: string): Visit {
  const unknown = { area: null, note: null, hours: null, at: null, url: null, source: null };
  return { name, tags: [], ...unknown };
}

export const hoursOf = (visit: Visit): number => visit.hours ?? USUAL_VISIT_HOURS;
export const isDayTrip = (visit: Visit): boolean => hoursOf(visit) >= DAY_TRIP_HOURS;

export function bestTime({ name, note, tags, part }: Visit): "morning" | "evening" | null {
  if (part) return part === "afternoon" ? null : part;
  const text = `${name} ${note ?? ""}`;
  if (BEST_EARLY.test(text)) return "morning";
  return tags[0] === "nightlife" || BEST_LATE.test(text) ? "evening" : null;
}

/** The visits' hours and the time to get from one area to the next. */
export function load(visits: readonly Visit[]): number {
  const areas = new Set(visits.map(({ area, name }) => area ?? name));
  return sum(visits.map(hoursOf)) + Math.max(0, areas.size - 1) * TRANSFER_HOURS;
}

export function spareHours({ frame, visits }: FilledDay): number {
  return frame.room - load(visits);
}

export function isWholeDay({ arrives, leaves, room }: DayFrame): boolean {
  return !arrives && !leaves && room >= DAY_TRIP_HOURS;
}

/** A day trip takes a whole day, whatever the pace. No sight fits on a day when it is closed. */
export function fits(frame: DayFrame, visits: readonly Visit[]): boolean {
  if (visits.some((visit) => isClosedOn(frame.date, visit))) return false;
  if (visits.some(isDayTrip)) return visits.length === 1 && isWholeDay(frame);
  return load(visits) <= frame.room;
}
