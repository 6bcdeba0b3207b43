import { Meal, type Brief, type Leg, type Place, type Span } from "@tripmate/contracts";
import { addDays, isoDate, yearOf } from "@tripmate/travel/calendar";
import { DAY, dayAt, HOUR, midnightOf } from "@tripmate/travel/clock";
import { daylightAt } from "@tripmate/travel/daylight";
import { eventsOn } from "@tripmate/travel/events";
import { clockShift, timesOf } from "@tripmate/travel/journey-times";
import { clockDifference } from "@tripmate/travel/render/text";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { overlapOf } from "@tripmate/travel/spans";
import { sum } from "@tripmate/travel/sum";
import { fixedPart, type DaySetting, type Sitting } from "./timetable/day.ts";
import {
  doorsWithoutLegs,
  mealStarts,
  reachesInTime,
  staysLongEnough,
  type Door,
} from "./timetable/meal-times.ts";
import type { Trip } from "./trip.ts";

/** A day as code fixes it, before any sight is chosen. */
export interface DayFrame extends DaySetting {
  date: string | null;
  place: Place;
  arrives: boolean;
  leaves: boolean;
  /** Its events and meals, at the times that they would have with no sights and no restaurant. */
  fixed: ReturnType<typeof fixedPart<Sitting>>["placed"];
  /** The hours left for sights or work, getting about included. */
  room: number;
  rainy: boolean;
  notes: string[];
}

/** A day with less room than this holds no sight and no work. */
export const LEAST_USEFUL_HOURS = 2;

const WAKING: Span = [5 * HOUR, DAY];
const SIGHTSEEING: Span = [9 * HOUR, 21 * HOUR];
const HALF_DAY_HOURS = 4.5;
const JET_LAG_HOURS = 5;
/** Whoever arrives later than this before midnight is tired on the next day. */
const LATE_ARRIVAL_MINUTES = 7 * HOUR;
const RAINY_MM = 5;

/** The doors by which the travellers come to a stop and leave it. */
function doorsAt(
  { name }: Place,
  legs: readonly Leg[],
  brief: Brief,
): { arrival: Door; departure: Door } {
  function doorOf(leg: Leg | undefined): Door {
    const times = leg && timesOf(leg);
    return times
      ? { ...times, followsAStop: leg.from !== brief.origin?.name }
      : doorsWithoutLegs(brief);
  }
  return {
    arrival: doorOf(legs.find(({ to }) => to === name)),
    departure: doorOf(legs.find(({ from }) => from === name)),
  };
}

/** The minutes of a day that are spent at a stop. It ends before it starts if none are. */
function windowOn(day: number, { arrival, departure }: ReturnType<typeof doorsAt>): Span {
  const midnight = midnightOf(day);
  return [
    Math.max(WAKING[0], arrival.ready - midnight),
    Math.min(WAKING[1], departure.setsOff - midnight),
  ];
}

/** The day that is kept light after the journey out, if any. */
function wearyDay({ brief, today }: Trip, [out]: readonly Leg[]) {
  const times = out && out.from === brief.origin?.name ? timesOf(out) : null;
  if (!out || !times || lastOf(brief.requirements, "arrival")) return null;
  const day = Math.max(2, dayAt(times.ready + LATE_ARRIVAL_MINUTES));
  const shift = clockShift(out, brief, today) / HOUR;
  if (Math.abs(shift) >= JET_LAG_HOURS) {
    return { day, note: `A light day: clocks are ${clockDifference(shift)} ${out.from}.` };
  }
  return dayAt(times.ready) > 1 ? { day, note: "A light day, after the journey." } : null;
}

function outlook({ findings }: Trip, place: Place, date: string | null) {
  const holidays = (findings.itinerary_agent?.holidays ?? [])
    .filter((holiday) => holiday.date === date && holiday.country === place.country)
    .map(({ name }) => `Public holiday (${name}): offices close, and opening hours may change.`);
  const forecast = findings.weather_agent?.reports.find(
    (report) => report.kind === "forecast" && report.date === date && report.place === place.name,
  );
  const rainMm = Math.round(forecast?.rain_mm ?? 0);
  const rainy = rainMm >= RAINY_MM;
  return { rainy, notes: [...holidays, ...(rainy ? [`Rain is forecast (${rainMm} mm).`] : [])] };
}

/** A day that stands for the month of a trip with no dates. */
const midMonth = ({ brief: { month }, today }: Trip) =>
  month ? isoDate(yearOf(today), month, 15) : null;

function frameDay(
  trip: Trip,
  day: number,
  place: Place,
  doors: ReturnType<typeof doorsAt>,
  most: number,
): DayFrame {
  const { brief } = trip;
  const midnight = midnightOf(day);
  const date = brief.start_date && addDays(brief.start_date, day - 1);
  const window = windowOn(day, doors);
  const isLeftToday = brief.stops.some((stop) => stop.first_day === day && stop.place !== place);
  const setting = {
    day,
    window,
    base: place,
    daylight: daylightAt(place, date ?? midMonth(trip)),
    events: isLeftToday ? [] : eventsOn(day, brief),
    business: brief.business,
  };
  const sittings = Meal.options
    .map((meal) => ({ meal, starts: mealStarts(meal, day, brief) }))
    .filter(({ meal, starts }) => reachesInTime(doors.arrival, meal, starts, midnight))
    .filter(({ meal, starts }) => staysLongEnough(doors.departure, meal, starts, midnight));
  const fixed = fixedPart(setting, sittings).placed;

  const hoursWithin = (placed: typeof fixed) =>
    sum(placed.map(({ start, item }) => overlapOf([start, start + item.minutes], SIGHTSEEING))) /
    HOUR;
  const atDaytimeEvents = hoursWithin(
    fixed.filter(({ item, start }) => "event" in item && start < 17 * HOUR),
  );
  const light = allOf(brief.requirements, "light_day").filter((one) => one.day === day);
  const isWholeTrip = brief.days === 1 && trip.legs.length === 0;
  const leaves = !isWholeTrip && window[1] < WAKING[1];
  const room = Math.min(
    leaves && brief.days > 1 ? HALF_DAY_HOURS : Infinity,
    most - atDaytimeEvents,
    overlapOf(window, SIGHTSEEING) / HOUR - hoursWithin(fixed),
    ...light.map(({ hours }) => hours),
  );
  return {
    ...setting,
    ...outlook(trip, place, date),
    date,
    place,
    fixed,
    room: Math.max(0, room),
    arrives: !isWholeTrip && window[0] > WAKING[0],
    leaves,
  };
}

/** `legs` have their times. */
export function frameDays(trip: Trip, legs: readonly Leg[], hoursPerDay: number): DayFrame[] {
  const weary = wearyDay(trip, legs);
  return trip.brief.stops.flatMap(({ place, first_day, days }) => {
    const doors = doorsAt(place, legs, trip.brief);
    return Array.from({ length: days }, (_, offset) => {
      const day = first_day + offset;
      if (day !== weary?.day) return frameDay(trip, day, place, doors, hoursPerDay);
      const frame = frameDay(trip, day, place, doors, HALF_DAY_HOURS);
      return { ...frame, notes: [weary.note, ...frame.notes] };
    });
  });
}

/** For each day of moving on, the part of it that is spent at the stop before. */
export function frameLastHours(trip: Trip, legs: readonly Leg[], hoursPerDay: number): DayFrame[] {
  return trip.brief.stops
    .slice(0, -1)
    .map(({ place, first_day, days }) =>
      frameDay(trip, first_day + days, place, doorsAt(place, legs, trip.brief), hoursPerDay),
    );
}
