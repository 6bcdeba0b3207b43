// When a journey runs, and how well that suits the travellers.
import type { Brief, JourneyOffer, Leg, Span } from "@tripmate/contracts";
import {
  DAY,
  dayAt,
  HOUR,
  midnightOf,
  minuteOfDay,
  minutesOf,
  momentOf,
  upToFive,
} from "@tripmate/travel/clock";
import { dayOfEvent, sittingOf } from "@tripmate/travel/events";
import { accessOf, nightsOnTheWay, type JourneyTimes } from "@tripmate/travel/journey-times";
import { allOf } from "@tripmate/travel/requirements";
import { bookedTimeOf } from "@tripmate/travel/searches";
import { overlapOf } from "@tripmate/travel/spans";
import { UNKNOWN_TRANSFER_MINUTES } from "@tripmate/travel/transfers";

const DEPARTURES = Array.from({ length: 38 }, (_, half) => 5 * HOUR + half * 30);
const DAYTIME: Span = [9 * HOUR, 18 * HOUR];
const SMALL_HOURS: Span = [0, 5 * HOUR];
const EVENING_ARRIVAL = 19 * HOUR;
/** When a day's travelling can start and should end. Between stops there is breakfast first. */
const CIVIL = {
  fromHome: 7.5 * HOUR,
  fromStop: 9 * HOUR,
  until: 21.5 * HOUR,
  dawn: 8 * HOUR,
  sleepUntil: 5.5 * HOUR,
};
/** In hours of bother, for each hour or each time. */
const BOTHER = { travelling: 0.5, unsocial: 1.3, overnight: 2.5, waiting: 0.5, nightDriving: 3 };

/** What is the same for every way of making one leg. */
export interface Passage {
  role: "out" | "between" | "home";
  /** In minutes, of the clocks at its end. */
  shift: number;
  /** Moments that fixed events and the legs around it set. */
  leaveFrom: number;
  arriveBy: number;
}

export function passageOf(leg: Leg, brief: Brief, shift: number, earliest: number): Passage {
  const stopOn = (day: number) => brief.stops.findLast(({ first_day }) => first_day <= day);
  const events = allOf(brief.requirements, "event").flatMap((event) => {
    const day = dayOfEvent(event, brief);
    if (day === null || day < 1 || day > brief.days) return [];
    const { starts, minutes } = sittingOf(event);
    const [first, last] = [midnightOf(day) + starts[0], midnightOf(day) + starts[1]];
    return { place: stopOn(day)?.place.name, ends: first + minutes, last };
  });
  const ends = events.filter(({ place }) => place === leg.from).map((event) => event.ends);
  const starts = events.filter(({ place }) => place === leg.to).map((event) => event.last);
  const isAway = (name: string) => brief.stops.some(({ place }) => place.name === name);
  return {
    role: isAway(leg.from) ? (isAway(leg.to) ? "between" : "home") : "out",
    shift,
    leaveFrom: Math.max(earliest, Math.max(...ends) + UNKNOWN_TRANSFER_MINUTES),
    arriveBy: Math.min(...starts) - UNKNOWN_TRANSFER_MINUTES,
  };
}

/** By how many hours the times miss a fixed event, or the leg before. */
export function hoursMissed({ setsOff, ready }: JourneyTimes, passage: Passage): number {
  return (Math.max(0, passage.leaveFrom - setsOff) + Math.max(0, ready - passage.arriveBy)) / HOUR;
}

/** How much of a part of the day, on any day, lies between two moments. */
function minutesIn(part: Span, from: number, until: number): number {
  let minutes = 0;
  for (let midnight = midnightOf(dayAt(from)); midnight < until; midnight += DAY) {
    minutes += overlapOf([from - midnight, until - midnight], part);
  }
  return minutes;
}

/** The minutes into the night, from whichever of its ends is nearer. */
function intoTheNight(moment: number): number {
  const sinceEvening = minuteOfDay(moment - CIVIL.until);
  return Math.max(0, Math.min(sinceEvening, DAY - CIVIL.until + CIVIL.dawn - sinceEvening));
}

/** The hours that a journey takes from the trip, and what an early start or a late night is worth. */
export function botherOf(times: JourneyTimes, leg: Leg, passage: Passage, brief: Brief): number {
  const { setsOff, departs, ready } = times;
  const { role, shift, arriveBy } = passage;
  const midnight = midnightOf(leg.day);
  // Whoever comes the day before a meeting has that day's work at home first.
  const comesOnTheEve = role === "out" && brief.business && dayAt(arriveBy) === leg.day + 1;
  const lost =
    role === "home"
      ? minutesIn(DAYTIME, setsOff, midnight + DAY)
      : minutesIn(DAYTIME, midnight, ready);
  const waiting = Math.abs(ready - midnight - EVENING_ARRIVAL) * BOTHER.waiting;
  const civilStart = midnight + (role === "out" ? CIVIL.fromHome : CIVIL.fromStop);
  const unsocial =
    Math.max(0, civilStart - setsOff) +
    Math.max(0, midnight + CIVIL.sleepUntil - setsOff) * 2 +
    intoTheNight(ready) +
    Math.max(0, departs - midnight - CIVIL.until);
  // A passenger can sleep through the night, and a driver cannot.
  const atTheWheel = leg.by === "car" ? minutesIn(SMALL_HOURS, setsOff, ready - shift) : 0;
  const minutes =
    atTheWheel * BOTHER.nightDriving +
    (comesOnTheEve ? waiting : lost) +
    unsocial * BOTHER.unsocial +
    (ready - shift - setsOff) * BOTHER.travelling;
  return minutes / HOUR + nightsOnTheWay(leg, times) * BOTHER.overnight;
}

/** From the offer's two times. Its hours, or else the estimated ones, settle how many midnights lie between. */
export function minutesOnBoard(offer: JourneyOffer, estimatedHours: number, shift: number): number {
  const roughly = Math.round((offer.hours ?? estimatedHours) * HOUR);
  if (!offer.departs || !offer.arrives) return roughly;
  const withinADay = minuteOfDay(minutesOf(offer.arrives) - minutesOf(offer.departs) - shift);
  return withinADay + Math.max(0, Math.round((roughly - withinADay) / DAY)) * DAY;
}

/** The times that were booked or offered. Without any, those that bother the travellers least. */
export function timeLeg(
  leg: Leg,
  passage: Passage,
  brief: Brief,
  offer?: JourneyOffer,
): JourneyTimes {
  const { before, after } = accessOf(leg);
  const onBoard = offer
    ? minutesOnBoard(offer, leg.hours, passage.shift)
    : upToFive(leg.hours * HOUR);
  const byTheClock = onBoard + passage.shift;
  const departingAt = (departs: number): JourneyTimes => ({
    setsOff: departs - before,
    departs,
    arrives: departs + byTheClock,
    ready: departs + byTheClock + after,
  });
  const midnight = midnightOf(leg.day);
  const booked = bookedTimeOf(leg, brief);
  if (booked) {
    return departingAt(
      momentOf(leg.day, booked.time) - (booked.kind === "arrival" ? byTheClock : 0),
    );
  }
  if (offer?.departs) return departingAt(momentOf(leg.day, offer.departs));
  if (offer?.arrives) {
    return departingAt(midnight + minuteOfDay(minutesOf(offer.arrives) - byTheClock));
  }

  const scored = DEPARTURES.map((minute) => {
    const times = departingAt(midnight + minute);
    return {
      times,
      missed: hoursMissed(times, passage),
      bother: botherOf(times, leg, passage, brief),
    };
  });
  const best = scored.reduce((a, b) => ((b.missed - a.missed || b.bother - a.bother) < 0 ? b : a));
  return best.times;
}
