import type { Plan } from "@tripmate/contracts";
import ical, { ICalEventStatus, type ICalEventData } from "ical-generator";
import { allDayEvents } from "./calendar-days.ts";
import type { CalendarEvent, CalendarSpan } from "./calendar-event.ts";
import { timedEvents } from "./calendar-times.ts";
import { wordingFor } from "./labels.ts";
import { inPlainWords } from "./old-words.ts";
import { oneLine } from "./text.ts";
import { travellersPlan } from "./traveller.ts";

export interface CalendarOptions {
  /** Makes the events' UIDs, so that importing a later draft replaces the earlier one. */
  id: string;
  /** When the plan last changed. */
  stamp: Date | string;
  /** A calendar replaces an event only with one of a higher sequence. */
  sequence?: number;
  /** Events of earlier exports. Those that the plan no longer has are cancelled. */
  exported?: readonly CalendarSpan[] | undefined;
  /** The first day, for a plan that has no dates of its own. */
  startDate?: string | null | undefined;
}

/** The library escapes these in URL as it would in text, which makes it another address. */
const BREAKS_A_URL = /[,;\\]/;

/** None when the plan has no days or no dates. */
function eventsOf(plan: Plan, startDate: CalendarOptions["startDate"]): CalendarEvent[] {
  const firstDate = plan.days[0]?.date ?? startDate;
  if (!firstDate || plan.days.length === 0) return [];
  const wording = wordingFor(plan.language);
  return [...allDayEvents(plan, firstDate, wording), ...timedEvents(plan, firstDate, wording)];
}

function contentOf({ summary, description, location, at, url }: CalendarEvent) {
  const title = oneLine(location);
  const geo = at && { lat: at.latitude, lon: at.longitude };
  return {
    summary: oneLine(summary),
    description,
    location: title ? { title, ...(geo && { geo }) } : null,
    url: url && !BREAKS_A_URL.test(url) ? url : null,
  };
}

export const calendarSpansOf = (plan: Plan, startDate?: string): CalendarSpan[] =>
  eventsOf(plan, startDate).map(({ uid, start, end }) => ({ uid, start, end }));

/** Null when the plan has no days or no dates. */
export function renderCalendar(plan: Plan, options: CalendarOptions): string | null {
  const { id, stamp, sequence = 0, exported = [], startDate } = options;
  const events = eventsOf(inPlainWords(plan), startDate);
  if (events.length === 0) return null;

  const name = oneLine(plan.title);
  const calendar = ical({ name, prodId: "//TripMate//Plan//EN" });
  function add({ uid, start, end }: CalendarSpan, content: Partial<ICalEventData>) {
    calendar.createEvent({
      ...content,
      id: `${oneLine(id)}-${uid}@tripmate`,
      stamp: new Date(stamp),
      sequence,
      allDay: !start.includes("T"),
      start: new Date(start),
      end: new Date(end),
    });
  }
  for (const event of events) add(event, contentOf(event));
  const current = new Set(events.map(({ uid }) => uid));
  for (const span of exported.filter(({ uid }) => !current.has(uid))) {
    add(span, { summary: `✕ ${name}`, status: ICalEventStatus.CANCELLED });
  }
  return `${calendar.toString()}\r\n`;
}

/** The same events, without the approvers' words. */
export const renderTravellersCalendar = (plan: Plan, options: CalendarOptions) =>
  renderCalendar(travellersPlan(plan), options);
