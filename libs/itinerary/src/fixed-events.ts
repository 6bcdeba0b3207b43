import type { Activity, Leg } from "@tripmate/contracts";
import { clockTime, partOfDay } from "@tripmate/travel/clock";
import {
  dayOfEvent,
  EARLIEST_START_HOUR,
  eventTitle,
  setOffHour,
  type FixedEvent,
} from "@tripmate/travel/events";
import { allOf } from "@tripmate/travel/requirements";
import { isBusiness } from "@tripmate/travel/business";
import type { Trip } from "./trip.ts";

/** What an event takes of the day's sightseeing, unless it is a meal or in the evening. */
const EVENT_HOURS = 3;
const MEAL = /\b(?:breakfast|brunch|lunch|dinner|meal)\b/i;

export function eventsOn(day: number, { brief }: Trip): FixedEvent[] {
  return allOf(brief.requirements, "event").filter((event) => dayOfEvent(event, brief) === day);
}

const partOf = ({ time, part }: FixedEvent) => (time ? partOfDay(time) : part);

const takesDaytime = (event: FixedEvent) => partOf(event) !== "evening" && !MEAL.test(event.name);

export function hoursTakenBy(events: readonly FixedEvent[]): number {
  return events.filter(takesDaytime).length * EVENT_HOURS;
}

/** The half of the day that is left for sights when events take the other. */
export function halfLeftBy(events: readonly FixedEvent[]): "morning" | "afternoon" | null {
  const taken = events.filter(takesDaytime).map(partOf);
  if (taken.includes("morning") === taken.includes("afternoon")) return null;
  return taken.includes("morning") ? "afternoon" : "morning";
}

export function eventActivities(
  trip: Trip,
  { day, date, legIn }: { day: number; date: string | null; legIn: Leg | null },
): Activity[] {
  return eventsOn(day, trip).map((event) => {
    const hour =
      legIn && event.time && setOffHour(legIn, event.time, trip.brief, date ?? trip.today);
    const inTime = legIn && typeof hour === "number" && hour >= EARLIEST_START_HOUR;
    const time = partOf(event);
    return {
      name: eventTitle(event),
      kind: isBusiness(event.name) ? "work" : "free",
      note: inTime ? `Leave ${legIn.from} by ${clockTime(hour)}` : null,
      url: null,
      source: null,
      ...(time && { time }),
    };
  });
}
