// What a timetable holds, as the plan's activities.
import type { Activity, Span, Venue } from "@tripmate/contracts";
import { isBusiness } from "@tripmate/travel/business";
import { HOUR, partOfDay, timeAt } from "@tripmate/travel/clock";
import { eventTitle, type FixedEvent } from "@tripmate/travel/events";
import { MEAL_TIMES } from "@tripmate/travel/meals";
import { closingDaysOf } from "@tripmate/travel/sights";
import type { MealOption } from "../choosing/meals.ts";
import { ticketsAt } from "../choosing/outgoings.ts";
import type { DayFrame } from "../frame.ts";
import type { Placed } from "../timetable/arrange.ts";
import { isDayTrip, type Entry } from "../timetable/day.ts";
import { takesLunchAlong } from "../timetable/sight-hours.ts";
import type { ChosenTrip } from "../trip.ts";
import type { Visit } from "../visit.ts";
import { plain, type Voice } from "./voice.ts";

export type Timetable = readonly Placed<Entry<Visit, MealOption>>[];

export interface Writing {
  trip: ChosenTrip;
  frame: DayFrame;
  voice: Voice;
}

/** On an outing, lunch leaves at least this much on either side. */
const AROUND_LUNCH_MINUTES = HOUR;

function offered({ id, seen_at, price, opening_hours, url }: Venue): Partial<Activity> {
  return {
    option_id: id,
    seen_at,
    ...(price && { price }),
    ...(opening_hours && { opening_hours }),
    ...(url && { url }),
  };
}

function eventActivity(event: FixedEvent, span: Span, { frame }: Writing): Activity {
  const activity = plain(
    isBusiness(event.name) ? "work" : "free",
    eventTitle(event),
    frame.day,
    span,
  );
  return { ...activity, fixed: true, time: partOfDay(timeAt(span[0])) };
}

function mealActivity(
  sitting: MealOption,
  span: Span,
  near: string | undefined,
  writing: Writing,
): Activity {
  const {
    trip: { choice },
    frame,
    voice,
  } = writing;
  const { meal, restaurant, billIn, isQuoted } = sitting;
  const activity: Activity = {
    ...plain("meal", restaurant?.name ?? voice.label(meal), frame.day, span),
    meal,
    ...choice.tariff.costField(billIn(choice.estimatesIn), isQuoted),
  };
  if (!restaurant) return { ...activity, note: near && voice.english ? `Near ${near}` : null };
  const { source, at, cuisines } = restaurant;
  return {
    ...activity,
    source,
    ...offered(restaurant),
    ...(at && { at }),
    ...(cuisines && { cuisines }),
  };
}

function sightActivity(visit: Visit, span: Span, { trip, frame, voice }: Writing): Activity {
  const { name, url, source, hours, at, offer } = visit;
  // Without dates, only the travellers can keep clear of a closing day.
  const isUnsaid = frame.date === null && !/\bclosed\b/i.test(visit.note ?? "");
  const note = [visit.note, isUnsaid && closingDaysOf(visit)].filter(Boolean).join(". ");
  const tickets = ticketsAt(visit, trip, trip.choice.tariff);
  return {
    ...plain("sight", name, frame.day, span),
    note: (voice.english && note) || null,
    url,
    source,
    ...(!isDayTrip(visit) && { time: partOfDay(timeAt(span[0])) }),
    ...(hours !== null && { hours }),
    ...(at && { at }),
    ...(offer && offered(offer)),
    ...(offer && offer.source.name !== source?.name && { offer_source: offer.source }),
    ...(tickets !== undefined && trip.choice.tariff.costField(tickets, true)),
  };
}

/** An outing is written in two parts, around its lunch, so that no two activities overlap. */
function outingActivities(
  visit: Visit,
  [from, until]: Span,
  lunch: MealOption | undefined,
  writing: Writing,
) {
  if (!lunch || !takesLunchAlong(visit, writing.frame.day)) {
    return [sightActivity(visit, [from, until], writing)];
  }
  const { frame, voice } = writing;
  const { usual, minutes } = MEAL_TIMES.lunch;
  const start = Math.max(
    from + AROUND_LUNCH_MINUTES,
    Math.min(usual, until - minutes - AROUND_LUNCH_MINUTES),
  );
  const rest = plain("free", `${visit.name} (${voice.label("continued")})`, frame.day, [
    start + minutes,
    until,
  ]);
  return [
    sightActivity(visit, [from, start], writing),
    mealActivity(lunch, [start, start + minutes], undefined, writing),
    { ...rest, continues: true as const, note: voice.english ? "With the way back" : null },
  ];
}

/** `lunch` is the day's, for an outing that takes it along. */
export function activitiesOf(
  entries: Timetable,
  lunch: MealOption | undefined,
  writing: Writing,
): Activity[][] {
  return entries.map(({ item, start, transfer }, at) => {
    const span: Span = [start, start + item.minutes];
    const before = entries[at - 1]?.item;
    const gettingThere = before && item.at ? { transfer_minutes: transfer } : {};
    if ("event" in item) return [eventActivity(item.event, span, writing)];
    if ("sitting" in item) {
      const near = before && "visit" in before && before.at ? before.visit.name : undefined;
      return [{ ...mealActivity(item.sitting, span, near, writing), ...gettingThere }];
    }
    return isDayTrip(item.visit)
      ? outingActivities(item.visit, span, lunch, writing)
      : [{ ...sightActivity(item.visit, span, writing), ...gettingThere }];
  });
}
