import { TRIP_LIMITS, type Brief } from "@tripmate/contracts";
import { addDays, formatDate } from "@tripmate/travel/calendar";
import { setOffHour } from "@tripmate/travel/events";
import { planLegs } from "@tripmate/travel/legs";
import { sameName } from "@tripmate/travel/names";
import { allOf, lastOf } from "@tripmate/travel/requirements";
import { sum } from "@tripmate/travel/sum";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";
import { USUAL_STAY_DAYS } from "./candidates.ts";

const DEFAULT_DAYS = { business: 2, onePlace: 4, country: 7 };
/** Rather than set off before this, travellers come the day before. */
const CIVIL_START_HOUR = 7;

function defaultDays({ destinations, business }: Outline): number {
  const stays = destinations.flatMap(({ place, stay }) => {
    const usual = place?.kind === "country" ? DEFAULT_DAYS.country : USUAL_STAY_DAYS;
    return place ? [stay?.count ?? (business ? DEFAULT_DAYS.business : usual)] : [];
  });
  return Math.max(business ? DEFAULT_DAYS.business : DEFAULT_DAYS.onePlace, sum(stays));
}

/** As stated; or else as in the draft, while that leaves every stop a night. */
export function settleDays(outline: Outline, draft: Brief | null): number {
  const fewestNights = sum(outline.destinations.map(({ stay }) => stay?.count ?? 1));
  const kept = draft && draft.days > fewestNights ? draft.days : null;
  return Math.min(outline.days ?? kept ?? defaultDays(outline), TRIP_LIMITS.days);
}

/** Dates an undated trip by its first fixed event, so that the travellers are there in time. */
export function startForEvents(brief: Brief, today: string) {
  const [event] = allOf(brief.requirements, "event")
    .filter(({ date }) => date !== null)
    .toSorted((a, b) => (a.date ?? "").localeCompare(b.date ?? ""));
  const stop =
    brief.stops.find(({ place }) => sameName(place.name, event?.stop ?? "")) ?? brief.stops[0];
  if (!event?.date || !stop) return null;
  const leg = planLegs(brief, []).find(({ to }) => to === stop.place.name);
  const hasBookedArrival = stop.first_day === 1 && lastOf(brief.requirements, "arrival");
  const inTime =
    !hasBookedArrival &&
    leg &&
    event.time &&
    setOffHour(leg, event.time, brief, event.date) >= CIVIL_START_HOUR;
  const daysEarly = stop.first_day - 1 + (inTime || stop.days === 1 ? 0 : 1);
  const early = addDays(event.date, -daysEarly);
  const start = early < today ? today : early;
  const note = `the trip starts on ${formatDate(start)}, to be in time for the ${event.name}.`;
  return { start, assumptions: assume("Dates", note) };
}
