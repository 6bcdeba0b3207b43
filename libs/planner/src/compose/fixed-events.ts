import type { Activity } from "@tripmate/contracts";
import { clockTime, partOfDay } from "@tripmate/travel/clock";
import {
  dayOfEvent,
  EARLIEST_START_HOUR,
  eventTitle,
  setOffHour,
  type FixedEvent,
} from "@tripmate/travel/events";
import { allOf } from "@tripmate/travel/requirements";
import { isBusiness } from "@tripmate/understanding/outline";
import type { Slot } from "./frame.ts";
import type { Trip } from "./trip.ts";

/** What an event takes of the day's sightseeing, unless it is a meal or in the evening. */
const EVENT_HOURS = 3;
const MEAL = /\b(?:breakfast|brunch|lunch|dinner|meal)\b/i;

export function eventsOn(day: number, { brief }: Trip): FixedEvent[] {
  return allOf(brief.requirements, "event").filter((event) => dayOfEvent(event, brief) === day);
}

const partOf = ({ time, part }: FixedEvent) => (time ? partOfDay(time) : part);

export function hoursTakenBy(events: readonly FixedEvent[]): number {
  const byDay = events.filter((event) => partOf(event) !== "evening" && !MEAL.test(event.name));
  return byDay.length * EVENT_HOURS;
}

export function eventActivities(trip: Trip, { day, date, legIn }: Slot): Activity[] {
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
