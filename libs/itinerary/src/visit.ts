import type { PartOfDay, Sight } from "@tripmate/contracts";
import { DAY_TRIP_HOURS, isClosedOn } from "@tripmate/travel/sights";
import { openOn } from "@tripmate/travel/spans";
import { sum } from "@tripmate/travel/sum";
import type { DayFrame } from "./frame.ts";
import { isDayTrip, withSights } from "./timetable/day.ts";
import { hoursOf } from "./timetable/sight-hours.ts";

/** A sight from the findings or, with no source, one that the traveller or a model named. */
export type Visit = Omit<Sight, "source"> & {
  source: Sight["source"] | null;
  /** Whether it was asked for by name, and for which part of the day. */
  isWished?: boolean;
  part?: PartOfDay;
};

/** What was chosen for a day. A model also writes it a note. */
export interface FilledDay {
  frame: DayFrame;
  visits: Visit[];
  note?: string | undefined;
}

const TRANSFER_HOURS = 0.5;

export function emptyDays(frames: readonly DayFrame[]): FilledDay[] {
  return frames.map((frame) => ({ frame, visits: [] }));
}

export function unverifiedVisit(name: string): Visit {
  const unknown = { area: null, note: null, hours: null, at: null, url: null, source: null };
  return { name, tags: [], ...unknown };
}

/** The visits' hours, and roughly the time to get from one area to the next. */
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

/** A supplier's hours overrule the guide's usual closing days. */
export function isShut({ day, date }: DayFrame, visit: Visit): boolean {
  const hours = openOn(visit.offer?.open, day);
  return hours ? hours.length === 0 : isClosedOn(date, visit);
}

/** Whether the pace allows them all. A day trip takes a whole day, whatever the pace. */
export function isWithinPace(frame: DayFrame, visits: readonly Visit[]): boolean {
  if (visits.some((visit) => isShut(frame, visit))) return false;
  if (visits.some(isDayTrip)) return visits.length === 1 && isWholeDay(frame);
  return load(visits) <= frame.room;
}

/** The time spent getting about on a day with these sights. Infinity if they do not fit by the clock. */
export function minutesOnTheWay(frame: DayFrame, visits: readonly Visit[]): number {
  const placed = withSights(frame.fixed, visits, frame);
  return placed ? sum(placed.map(({ transfer }) => transfer)) : Infinity;
}

/** Whether the clock allows them too, between the day's meals and events. */
export function fits(frame: DayFrame, visits: readonly Visit[]): boolean {
  return isWithinPace(frame, visits) && minutesOnTheWay(frame, visits) < Infinity;
}
