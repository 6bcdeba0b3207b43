// A business trip starts before the dates asked for when that is the only way to be in time.
import { TRIP_LIMITS, type Brief } from "@tripmate/contracts";
import { addDays, daysBetween, formatDate, monthOf } from "./calendar.ts";
import { dateOfEvent, dayOfEvent, eventsOn, setOffHour, type FixedEvent } from "./events.ts";
import { planLegs } from "./legs.ts";
import { allOf, isBooked, lastOf } from "./requirements.ts";

/** Rather than set off before this, travellers come the day before. */
const CIVIL_START_HOUR = 6.5;

/** The first event with a date and an hour at the first stop, if the journey to it is ours to plan. */
export function firstAppointment(
  brief: Brief,
): (FixedEvent & { day: number; time: string }) | null {
  const { business, requirements, stops } = brief;
  if (!business || lastOf(requirements, "arrival") || isBooked(requirements, "flights")) {
    return null;
  }
  const appointments = allOf(requirements, "event").flatMap((event) => {
    const day = dayOfEvent(event, brief) ?? 0;
    const isAtFirstStop = day >= 1 && day <= (stops[0]?.days ?? 0);
    return dateOfEvent(event, brief) && event.time && isAtFirstStop
      ? { ...event, day, time: event.time }
      : [];
  });
  return appointments.toSorted((a, b) => a.day - b.day || a.time.localeCompare(b.time))[0] ?? null;
}

/** How many days too late the estimated journey out would have to start. */
export function daysShort(brief: Brief, today: string): number {
  const event = firstAppointment(brief);
  const [out] = planLegs(brief, []);
  if (!event || !out || out.from !== brief.origin?.name) return 0;
  const hour = (event.day - 1) * 24 + setOffHour(out, event.time, brief, today);
  return Math.max(0, Math.ceil((CIVIL_START_HOUR - hour) / 24));
}

/** A second day that nobody asked for was only there so that the meeting need not be on the first. */
function hasDayToSpare(brief: Brief): boolean {
  const { days, stops, requirements } = brief;
  const hasLength =
    lastOf(requirements, "length") ??
    lastOf(requirements, "dates")?.end ??
    allOf(requirements, "stop").find(({ stay }) => stay);
  return !hasLength && days === 2 && stops.length === 1 && eventsOn(days, brief).length === 0;
}

/** Adds days before the first, at the first stop, but none in the past or past the limit. */
export function startingEarlier(brief: Brief, wanted: number, today: string): Brief {
  const event = firstAppointment(brief);
  if (!event || !brief.start_date) return brief;
  const days = Math.min(
    wanted,
    daysBetween(today, brief.start_date),
    TRIP_LIMITS.days - brief.days,
  );
  if (days <= 0) return brief;
  const start_date = addDays(brief.start_date, -days);
  const added = days - (hasDayToSpare(brief) ? 1 : 0);
  const note = `Dates: the trip starts early, on ${formatDate(start_date)}, to be in time for the ${event.name}.`;
  return {
    ...brief,
    start_date,
    month: monthOf(start_date),
    days: brief.days + added,
    days_early: (brief.days_early ?? 0) + days,
    stops: brief.stops.map((stop, at) =>
      at === 0
        ? { ...stop, days: stop.days + added, nights: stop.nights + added }
        : { ...stop, first_day: stop.first_day + days },
    ),
    assumptions: [...brief.assumptions.filter((text) => !text.startsWith("Dates:")), note],
  };
}

/** The brief as it was asked for, without the days that were added before it. */
export function asAsked({ days_early: early = 0, ...brief }: Brief): Brief {
  return {
    ...brief,
    start_date: brief.start_date && addDays(brief.start_date, early),
    days: brief.days - early,
    stops: brief.stops.map((stop, at) =>
      at === 0
        ? { ...stop, days: stop.days - early, nights: stop.nights - early }
        : { ...stop, first_day: stop.first_day - early },
    ),
  };
}
