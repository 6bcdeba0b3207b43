// A journey as the days show it.
import type { Activity, Brief, Leg, Span } from "@tripmate/contracts";
import { DAY, dayAt, midnightOf, timeAt } from "@tripmate/travel/clock";
import { placeNamed, timesOf } from "@tripmate/travel/journey-times";
import { isBooked, lastOf } from "@tripmate/travel/requirements";
import { bookedTimeOf } from "@tripmate/travel/searches";
import type { DayFrame } from "../frame.ts";
import { doorsWithoutLegs } from "../timetable/meal-times.ts";
import { plain, type Voice } from "./voice.ts";

/** The length shown for an arrival or a departure of which nothing is known. */
const UNKNOWN_MINUTES = 60;

function noteOn(leg: Leg, brief: Brief): string {
  if (leg.name) return leg.name;
  if (bookedTimeOf(leg, brief)) return "Around the time that you gave";
  const isTicketed = leg.mode === "flight" && isBooked(brief.requirements, "flights");
  const caveat = isTicketed ? "Your tickets' times may differ" : "The times are a suggestion";
  return [leg.note?.replace(/\.$/, ""), caveat].filter(Boolean).join(". ");
}

/** The parts of a leg that start on a day: to the airport, the journey itself, and into town. */
export function legActivities(
  leg: Leg,
  { day, place }: DayFrame,
  brief: Brief,
  voice: Voice,
): Activity[] {
  const times = timesOf(leg);
  if (!times) return [];
  const { setsOff, departs, arrives, ready } = times;
  const midnight = midnightOf(day);
  const zoneOf = (name: string) => placeNamed(name, brief)?.time_zone ?? place.time_zone;
  function part(
    name: string,
    [from, until]: Span,
    ends: [string, string],
    note: string,
  ): Activity[] {
    if (dayAt(from) !== day) return [];
    const [zone, endZone] = [zoneOf(ends[0]), zoneOf(ends[1])];
    return [
      {
        ...plain("travel", name, day, [from - midnight, until - midnight]),
        note: voice.english ? note : null,
        ...(zone !== place.time_zone && { time_zone: zone }),
        ...(endZone !== place.time_zone && { end_time_zone: endZone }),
      },
    ];
  }

  const { from, to, hours, source, url = null, option_id } = leg;
  const title = `${voice.label(leg.mode)}: ${from} → ${to}`;
  const isFlight = leg.mode === "flight";
  const isUnderWay = dayAt(departs) < day && day < dayAt(arrives);
  const showsArrival = to !== brief.origin?.name && (isFlight || dayAt(arrives) !== dayAt(departs));
  const onwards = isFlight ? "From the airport into town" : "Into town";
  return [
    ...(isFlight
      ? part(
          `${voice.label("depart")}: ${from}`,
          [setsOff, departs],
          [from, from],
          `To the airport${leg.from_airport ? ` (${leg.from_airport.iata})` : ""}, and check in`,
        )
      : []),
    ...part(title, [departs, arrives], [from, to], noteOn(leg, brief)).map((activity) => ({
      ...activity,
      hours,
      source,
      url,
      ...(option_id && { option_id }),
    })),
    ...(isUnderWay
      ? part(
          title,
          [midnight, midnight + DAY - 1],
          [to, to],
          `On the way, until ${timeAt(arrives)} on day ${dayAt(arrives)}`,
        )
      : []),
    ...(showsArrival && day >= leg.day
      ? part(`${voice.label("arrive")}: ${to}`, [arrives, ready], [to, to], onwards)
      : []),
  ];
}

/** Marks the first arrival or the last departure of a trip whose journey is not planned. */
export function unplannedJourney(
  edge: "arrival" | "departure",
  frame: DayFrame,
  brief: Brief,
  voice: Voice,
): Activity[] {
  const booked = lastOf(brief.requirements, edge);
  if (frame.day !== (edge === "arrival" ? 1 : brief.days) || (brief.days === 1 && !booked)) {
    return [];
  }
  const { ready, setsOff } = doorsWithoutLegs(brief);
  const leaves = setsOff - midnightOf(frame.day);
  const span: Span =
    edge === "arrival"
      ? [Math.max(0, ready - UNKNOWN_MINUTES), ready]
      : [Math.max(0, leaves), Math.max(0, leaves) + UNKNOWN_MINUTES];
  const name = `${voice.label(edge === "arrival" ? "arrive" : "depart")}: ${frame.place.name}`;
  const activity = plain("travel", name, frame.day, span);
  if (booked) {
    return [
      edge === "arrival" ? { ...activity, start: booked.time } : { ...activity, end: booked.time },
    ];
  }
  return [{ ...activity, note: voice.english ? "The time is assumed" : null }];
}
