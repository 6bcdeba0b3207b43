// Where a fixed event falls in a trip, and whether the travellers can be there.
import { Meal, type Brief, type Leg, type RequirementOf, type Span } from "@tripmate/contracts";
import { daysBetween } from "./calendar.ts";
import { HOUR, minutesOf } from "./clock.ts";
import { accessOf, clockShift } from "./journey-times.ts";
import { MEAL_TIMES } from "./meals.ts";
import { sameName } from "./names.ts";
import { allOf, lastOf } from "./requirements.ts";
import { UNKNOWN_TRANSFER_MINUTES } from "./transfers.ts";

export type FixedEvent = RequirementOf<"event">;

/** No request says when an event ends. */
const EVENT_MINUTES = 2 * HOUR;
const STARTS_BY_PART: Record<NonNullable<FixedEvent["part"]> | "any", Span> = {
  morning: [9.5 * HOUR, 11 * HOUR],
  afternoon: [14 * HOUR, 16.5 * HOUR],
  evening: [19.5 * HOUR, 20.5 * HOUR],
  any: [10 * HOUR, 17 * HOUR],
};

/** A trip that is given one date and no length is for that day, and so is an event with an hour. */
export function dateOfEvent(
  { date, day, time }: FixedEvent,
  { requirements, stops }: Brief,
): string | null {
  if (date !== null || day !== null || !time || stops.length > 1) return date;
  const { start = null, end = null } = lastOf(requirements, "dates") ?? {};
  const days = lastOf(requirements, "length")?.days ?? 1;
  const hasNights = allOf(requirements, "stop").some(({ stay }) => stay);
  return (end ?? start) === start && days === 1 && !hasNights ? start : null;
}

/** An event with no date goes on the first day that has no journey. */
export function dayOfEvent(event: FixedEvent, brief: Brief): number | null {
  const { day, stop } = event;
  const date = dateOfEvent(event, brief);
  if (day !== null) return day;
  if (date !== null) return brief.start_date ? daysBetween(brief.start_date, date) + 1 : null;
  const at = brief.stops.find(({ place }) => sameName(place.name, stop ?? "")) ?? brief.stops[0];
  return at ? at.first_day + (at.days > 1 ? 1 : 0) : null;
}

export function eventsOn(day: number, brief: Brief): FixedEvent[] {
  return allOf(brief.requirements, "event").filter((event) => dayOfEvent(event, brief) === day);
}

/** The meal that an event is, as "dinner with the client" is. */
export function mealOf({ name }: Pick<FixedEvent, "name">): Meal | undefined {
  const words = name.toLowerCase().replace("brunch", "lunch").split(/\W+/);
  return Meal.options.find((meal) => words.includes(meal));
}

/** The minutes of its day at which an event can start, and how long it is taken to last. */
export function sittingOf(event: FixedEvent): { starts: Span; minutes: number } {
  const minutes = EVENT_MINUTES;
  if (event.time) return { starts: [minutesOf(event.time), minutesOf(event.time)], minutes };
  const meal = mealOf(event);
  if (meal) return { starts: [MEAL_TIMES[meal].usual, MEAL_TIMES[meal].latest], minutes };
  return { starts: STARTS_BY_PART[event.part ?? "any"], minutes };
}

/** The local hour at which to leave the door to be somewhere by `time`. It may be negative. */
export function setOffHour(leg: Leg, time: string, brief: Brief, today: string): number {
  const { before, after } = accessOf(leg);
  const around = before + after + UNKNOWN_TRANSFER_MINUTES + clockShift(leg, brief, today);
  return (minutesOf(time) - around) / HOUR - leg.hours;
}

export function eventTitle({ name, time }: FixedEvent): string {
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  return time ? `${title}, ${time}` : title;
}
