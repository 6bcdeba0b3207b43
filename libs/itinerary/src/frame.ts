import type { Leg, Place } from "@tripmate/contracts";
import { addDays, hoursAhead } from "@tripmate/travel/calendar";
import { hoursOnTheDay } from "@tripmate/travel/journey-hours";
import { doorToDoorHours } from "@tripmate/travel/legs";
import { clockDifference } from "@tripmate/travel/render/text";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { hoursAfterArriving, hoursBeforeLeaving } from "@tripmate/travel/sights";
import { sum } from "@tripmate/travel/sum";
import { eventsOn, hoursTakenBy } from "./fixed-events.ts";
import type { Trip } from "./trip.ts";

/** A day as code fixes it, before any sight is chosen. */
export interface DayFrame {
  day: number;
  date: string | null;
  place: Place;
  legIn: Leg | null;
  legHome: Leg | null;
  arrives: boolean;
  leaves: boolean;
  /** The hours left for sights or work, getting about included. */
  room: number;
  rainy: boolean;
  notes: string[];
}

/** A day with less room than this holds no sight and no work. */
export const LEAST_USEFUL_HOURS = 2;

const USABLE_HOURS = 11;
const HALF_DAY_HOURS = 4.5;
/** A journey that takes this long by the clock ends on the next day. */
const OVERNIGHT_HOURS = 17;
const TWO_DAY_HOURS = 32;
const JET_LAG_HOURS = 5;
const RAINY_MM = 5;

/** What the journey out does to the second day, if anything. */
function aftermath({ brief: { origin, stops, start_date }, legs: [out], today }: Trip) {
  const [first] = stops;
  if (!first || !origin || out?.day !== 1) return null;
  const shift = hoursAhead(origin.time_zone, first.place.time_zone, start_date ?? today);
  const byTheClock = doorToDoorHours(out) + shift;
  if (byTheClock >= TWO_DAY_HOURS) {
    return { landing: true, room: 0, note: "The journey out takes most of this day too." };
  }
  if (byTheClock >= OVERNIGHT_HOURS) {
    const note = "The journey out is likely to end today, so the day is kept light.";
    return { landing: true, room: HALF_DAY_HOURS, note };
  }
  if (Math.abs(shift) < JET_LAG_HOURS) return null;
  const note = `A light day: clocks are ${clockDifference(shift)} ${origin.name}.`;
  return { landing: false, room: HALF_DAY_HOURS, note };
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

/** What booked times and a wish for a light day leave of a day's hours for sights. */
function commitments({ brief: { requirements, days } }: Trip, day: number) {
  const arrival = day === 1 && lastOf(requirements, "arrival");
  const departure = day === days && lastOf(requirements, "departure");
  return {
    hours: Math.min(
      arrival ? hoursAfterArriving(arrival.time) : Infinity,
      departure ? hoursBeforeLeaving(departure.time) : Infinity,
      ...allOf(requirements, "light_day").map((light) =>
        light.day === day ? light.hours : Infinity,
      ),
    ),
    notes: [
      ...(arrival ? [`You arrive at ${arrival.time}.`] : []),
      ...(departure ? [`You leave at ${departure.time}.`] : []),
    ],
  };
}

export function frameDays(trip: Trip, hoursPerDay: number): DayFrame[] {
  const { brief, legs } = trip;
  // With a time of arrival, day 1 is the day of landing.
  const secondDay = lastOf(brief.requirements, "arrival") ? null : aftermath(trip);
  return brief.stops.flatMap(({ place, first_day, days }) =>
    Array.from({ length: days }, (_, offset): DayFrame => {
      const day = first_day + offset;
      const date = brief.start_date && addDays(brief.start_date, day - 1);
      const today = legs.filter((leg) => leg.day === day);
      const legIn = today.find(({ to }) => to === place.name) ?? null;
      const legHome = today.find((leg) => leg !== legIn) ?? null;
      const journeyUnknown = brief.origin === null && brief.days > 1;
      const weary = day === 2 ? secondDay : null;
      const arrives = legIn !== null || (weary?.landing ?? (journeyUnknown && day === 1));
      const leaves = legHome !== null || (journeyUnknown && day === brief.days);

      const halfDay = (arrives && !legIn) || (leaves && brief.days > 1);
      const left = USABLE_HOURS - sum(today.map((leg) => hoursOnTheDay(leg, brief)));
      const most = weary?.room ?? (halfDay ? HALF_DAY_HOURS : hoursPerDay);
      const committed = commitments(trip, day);
      const open = Math.min(most, left, committed.hours);
      const room = Math.max(0, open - hoursTakenBy(eventsOn(day, trip)));
      const { rainy, notes } = outlook(trip, place, date);
      const fixed = { day, date, place, legIn, legHome, arrives, leaves };
      return {
        ...fixed,
        room,
        rainy,
        notes: [...committed.notes, ...(weary ? [weary.note] : []), ...notes],
      };
    }),
  );
}
