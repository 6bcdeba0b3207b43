import type { Plan } from "@tripmate/contracts";
import ical, { ICalEventStatus } from "ical-generator";
import { addDays } from "../calendar.ts";
import type { Line } from "./document.ts";
import { wordingFor } from "./labels.ts";
import { activityLine, sectionLines, stayLine } from "./lines.ts";
import { concernLine, shortfallsOf, uncheckedOf } from "./requirements.ts";
import { oneLine } from "./text.ts";
/** Which event it is, and the days that it covers. `end` is the day after the last. */
export interface CalendarSpan {
  uid: string;
  start: string;
  end: string;
}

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

interface PlanEvent extends CalendarSpan {
  summary: string;
  location: string | null;
  description: string;
}

function plainLine({ lead, text, marks = [], detail }: Line): string {
  const qualified = marks.length > 0 ? `${text} (${marks.join(", ")})` : text;
  return oneLine(`${lead ? `${lead}: ` : ""}${qualified}${detail ? ` — ${detail}` : ""}`);
}

/**
 * An all-day event for each day and each stay, or none when the plan has no days or no dates.
 * The first day opens with what is not as requested: an event of its own would outlive its draft.
 * It closes with the agents' own sections, which have no day.
 */
function eventsOf(plan: Plan, startDate: CalendarOptions["startDate"]): PlanEvent[] {
  const start = plan.days[0]?.date ?? startDate;
  if (!start || plan.days.length === 0) return [];

  const wording = wordingFor(plan.language);
  const span = (uid: string, firstDay: number, days: number) => ({
    uid,
    start: addDays(start, firstDay - 1),
    end: addDays(start, firstDay - 1 + days),
  });
  const concerns = [...shortfallsOf(plan), ...uncheckedOf(plan)].map((concern) =>
    plainLine(concernLine(concern, wording)),
  );
  const added = (plan.sections ?? []).flatMap((section) => [
    oneLine(section.title),
    ...sectionLines(section, wording).map((line) => `- ${plainLine(line)}`),
  ]);
  const days = plan.days.map(({ day, place, title, notes = [], activities }, at) => {
    const lines = activities.map((activity) => plainLine(activityLine(activity, wording)));
    const own = [...notes.map(oneLine), ...lines];
    return {
      ...span(`day-${day}`, day, 1),
      summary: oneLine(`${wording.day(day)} · ${place}${title ? `: ${title}` : ""}`),
      location: oneLine(place) || null,
      description: (at === 0 ? [...concerns, ...own, ...added] : own).join("\n"),
    };
  });
  const stays = plan.stays
    .filter(({ nights }) => nights > 0)
    .map((stay) => ({
      ...span(`stay-${stay.first_day}`, stay.first_day, stay.nights),
      summary: oneLine(`${wording.label("stays")}: ${stay.name}`),
      location: oneLine(stay.place) || null,
      description: plainLine(stayLine(stay, wording)),
    }));
  return [...days, ...stays];
}

export const calendarSpansOf = (plan: Plan, startDate?: string): CalendarSpan[] =>
  eventsOf(plan, startDate).map(({ uid, start, end }) => ({ uid, start, end }));

/** Null when the plan has no days or no dates. */
export function renderCalendar(plan: Plan, options: CalendarOptions): string | null {
  const { id, stamp, sequence = 0, exported = [], startDate } = options;
  const events = eventsOf(plan, startDate);
  if (events.length === 0) return null;

  const name = oneLine(plan.title);
  const dropped = exported
    .filter(({ uid }) => !events.some((event) => event.uid === uid))
    .map((span) => ({ ...span, summary: `✕ ${name}`, status: ICalEventStatus.CANCELLED }));
  const calendar = ical({ name, prodId: "//TripMate//Plan//EN" });
  for (const { uid, start, end, ...content } of [...events, ...dropped]) {
    calendar.createEvent({
      ...content,
      id: `${oneLine(id)}-${uid}@tripmate`,
      stamp: new Date(stamp),
      sequence,
      allDay: true,
      start: new Date(start),
      end: new Date(end),
    });
  }
  return `${calendar.toString()}\r\n`;
}
