// From days with sights to days with times: chooses the options, then fits the sights around them.
import { choose } from "./choosing/index.ts";
import type { Kept } from "./choosing/kept.ts";
import { ticketsAt } from "./choosing/outgoings.ts";
import { mealsOn, type TimedDay } from "./days/index.ts";
import { frameDays, frameLastHours, LEAST_USEFUL_HOURS } from "./frame.ts";
import { fillDays } from "./schedule.ts";
import { tasteOf } from "./taste.ts";
import { isDayTrip, timetable } from "./timetable/day.ts";
import type { ChosenTrip, Trip } from "./trip.ts";
import { isWholeDay, type FilledDay, type Visit } from "./visit.ts";

export interface Settled {
  trip: ChosenTrip;
  days: TimedDay[];
  /** The hours at a stop on the day of moving on, which belongs to the next. */
  lastHours: TimedDay[];
}

/**
 * Only what is free is added once the options are chosen, so the total can only fall. With
 * `plannedLastHours`, every part of the trip has its sights already, and nothing is added.
 */
export function settle(
  trip: Trip,
  planned: readonly FilledDay[],
  kept: Kept,
  plannedLastHours?: readonly FilledDay[],
): Settled {
  const taste = tasteOf(trip);
  const choice = choose(trip, planned, kept);
  const chosen = { ...trip, legs: choice.legs, choice };
  const open: FilledDay[] = [];
  const days = frameDays(trip, choice.legs, taste.hoursPerDay).map((frame, at): FilledDay => {
    const { visits: had = [], note, frame: before = frame } = planned[at] ?? {};
    const visits = had
      .filter(
        (visit) => !choice.skipped.includes(visit) && (!isDayTrip(visit) || isWholeDay(frame)),
      )
      .toSorted((a, b) => Number(b.isWished ?? false) - Number(a.isWished ?? false));
    const day = { frame, visits, note: visits.length === had.length ? note : undefined };
    if (visits.length < had.length || frame.room > before.room) open.push(day);
    return day;
  });
  const lastHours = frameLastHours(trip, choice.legs, taste.hoursPerDay).map((frame, at) => ({
    frame,
    visits: plannedLastHours?.[at]?.visits ?? [],
  }));
  const isFree = (visit: Visit) => !isDayTrip(visit) && !ticketsAt(visit, trip, choice.tariff);
  const worthFilling = lastHours.filter(({ frame }) => frame.room >= LEAST_USEFUL_HOURS);
  if (!plannedLastHours) {
    fillDays(trip, taste, [...days, ...lastHours], [...open, ...worthFilling], isFree);
  }

  function timed(day: FilledDay): TimedDay {
    const { frame } = day;
    const entries = timetable(frame, mealsOn(frame, chosen), day.visits);
    const visits = entries.flatMap(({ item }) => ("visit" in item ? item.visit : []));
    return {
      frame,
      entries,
      visits,
      note: visits.length === day.visits.length ? day.note : undefined,
    };
  }
  return { trip: chosen, days: days.map(timed), lastHours: lastHours.map(timed) };
}
