// Writes a day: the journeys, what is done at the stop, and the time in between.
import type { Activity, PlanDay, Span } from "@tripmate/contracts";
import { isWeekend } from "@tripmate/travel/calendar";
import { HOUR, partOfDay, timeAt } from "@tripmate/travel/clock";
import type { DayFrame } from "../frame.ts";
import { isDayTrip } from "../timetable/day.ts";
import { sightsAt, type ChosenTrip } from "../trip.ts";
import type { FilledDay } from "../visit.ts";
import { activitiesOf, type Timetable, type Writing } from "./doings.ts";
import { legActivities, unplannedJourney } from "./journeys.ts";
import { plain, type Voice } from "./voice.ts";

/** A day with its times. Its visits are those that the clock allowed. */
export type TimedDay = FilledDay & { entries: Timetable };

/** The hours that spare time is named in, and the least of it that is worth a line. */
const SPARE = {
  work: { hours: [9 * HOUR, 17.5 * HOUR], least: HOUR },
  free: { hours: [9.5 * HOUR, 19 * HOUR], least: 2 * HOUR },
} as const;
/** A business trip this long has its weekend off. */
const WORKING_WEEK = 5;
const MOST_AREAS_IN_A_TITLE = 3;

export function mealsOn({ day, place }: DayFrame, { choice }: ChosenTrip) {
  return choice.meals.filter((meal) => meal.day === day && meal.place === place.name);
}

function spareActivity([from, until]: Span, { trip, frame, voice }: Writing): Activity[] {
  const { business, days } = trip.brief;
  const isOff = days > WORKING_WEEK && frame.date !== null && isWeekend(frame.date);
  const kind = business && !isOff ? "work" : "free";
  const { hours, least } = SPARE[kind];
  const span: Span = [Math.max(from, hours[0]), Math.min(until, hours[1])];
  if (span[1] - span[0] < least) return [];
  const activity = plain(kind, voice.label(kind), frame.day, span);
  return [{ ...activity, time: partOfDay(timeAt(span[0])) }];
}

/** `note` goes on the first free time. */
function withSpareTime(entries: Timetable, note: string | null, writing: Writing): Activity[] {
  const { frame, trip } = writing;
  const lunch = mealsOn(frame, trip).find(({ meal }) => meal === "lunch");
  const written = activitiesOf(entries, lunch, writing);
  const [from, until] = frame.window;
  const activities: Activity[] = [];
  let free = from;
  for (const [at, { item, start, transfer }] of entries.entries()) {
    activities.push(
      ...spareActivity([free, Math.min(until, start - transfer)], writing),
      ...(written[at] ?? []),
    );
    free = Math.max(free, start + item.minutes);
  }
  activities.push(...spareActivity([free, until], writing));
  const first = activities.find(({ kind, fixed }) => kind === "free" && !fixed);
  return activities.map((activity) =>
    note && activity === first ? { ...activity, note } : activity,
  );
}

function beforeMovingOn({ frame, entries }: TimedDay, writing: Writing): Activity[] {
  const { name, time_zone: zone } = frame.place;
  return withSpareTime(entries, null, { ...writing, frame }).map((activity) => ({
    ...activity,
    place: name,
    ...(zone !== writing.frame.place.time_zone && { time_zone: zone, end_time_zone: zone }),
  }));
}

function titleOf({ frame, entries }: TimedDay): string | undefined {
  const visits = entries.flatMap(({ item }) => ("visit" in item ? item.visit : []));
  const dayTrip = visits.find(isDayTrip);
  if (dayTrip) return dayTrip.name;
  const areas = [...new Set(visits.flatMap(({ area }) => area ?? []))];
  const named = areas.filter((area) => area !== frame.place.name);
  if (named.length > 0) return named.slice(0, MOST_AREAS_IN_A_TITLE).join(", ");
  if (frame.arrives === frame.leaves) return undefined;
  return frame.arrives ? "arrival" : "departure";
}

function whyEmpty(trip: ChosenTrip, { place }: DayFrame): string {
  return sightsAt(trip, place.name).length > 0
    ? "Nothing is planned: rest, or explore at your own pace"
    : `The guide has no sights for ${place.name}, so none are suggested`;
}

export function writeDay(
  trip: ChosenTrip,
  timed: TimedDay,
  lastHours: TimedDay | undefined,
  voice: Voice,
): PlanDay {
  const { frame, visits, entries } = timed;
  const { brief, legs } = trip;
  const writing = { trip, frame, voice };
  const here = frame.place.name;
  const journey = (leg: (typeof legs)[number]) => legActivities(leg, frame, brief, voice);
  const [arriving, leaving] = [
    legs.filter(({ to }) => to === here),
    legs.filter(({ from }) => from === here),
  ];
  const activities = [
    ...(lastHours ? beforeMovingOn(lastHours, writing) : []),
    ...(arriving.length > 0
      ? arriving.flatMap(journey)
      : unplannedJourney("arrival", frame, brief, voice)),
    ...withSpareTime(
      entries,
      visits.length > 0 || !voice.english ? null : whyEmpty(trip, frame),
      writing,
    ),
    ...(leaving.length > 0
      ? leaving.flatMap(journey)
      : unplannedJourney("departure", frame, brief, voice)),
  ];
  const title = voice.english && !brief.business ? titleOf(timed) : undefined;
  const notes = [...(timed.note ? [timed.note] : []), ...frame.notes];
  return {
    day: frame.day,
    date: frame.date,
    place: here,
    time_zone: frame.place.time_zone,
    activities,
    ...(title ? { title } : {}),
    ...(notes.length > 0 ? { notes } : {}),
  };
}
