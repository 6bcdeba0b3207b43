import type { Plan } from "@tripmate/contracts";
import ical from "ical-generator";
import { addDays } from "../calendar.ts";
import type { Line } from "./document.ts";
import { wordingFor } from "./labels.ts";
import { activityLine, stayLine } from "./lines.ts";
import { concernLine, shortfallsOf, uncheckedOf } from "./requirements.ts";
import { oneLine } from "./text.ts";

export interface CalendarOptions {
  /** Makes the events' UIDs, so that importing a later draft replaces the earlier one. */
  id: string;
  /** When the plan last changed. */
  stamp: Date | string;
  /** The first day, for a plan that has no dates of its own. */
  startDate?: string | null | undefined;
}

function plainLine({ lead, text, marks = [], detail }: Line): string {
  const qualified = marks.length > 0 ? `${text} (${marks.join(", ")})` : text;
  return oneLine(`${lead ? `${lead}: ` : ""}${qualified}${detail ? ` — ${detail}` : ""}`);
}

/**
 * An all-day event for each day and each stay. Null when the plan has no days or no dates.
 * The first day opens with what is not as requested: an event of its own would outlive its draft.
 */
export function renderCalendar(plan: Plan, options: CalendarOptions): string | null {
  const start = plan.days[0]?.date ?? options.startDate;
  if (!start || plan.days.length === 0) return null;

  const wording = wordingFor(plan.language);
  const calendar = ical({ name: oneLine(plan.title), prodId: "//TripMate//Plan//EN" });
  const span = (uid: string, firstDay: number, days: number) => ({
    id: `${oneLine(options.id)}-${uid}@tripmate`,
    stamp: new Date(options.stamp),
    allDay: true,
    start: new Date(addDays(start, firstDay - 1)),
    end: new Date(addDays(start, firstDay - 1 + days)),
  });

  const concerns = [...shortfallsOf(plan), ...uncheckedOf(plan)].map((concern) =>
    plainLine(concernLine(concern, wording)),
  );
  for (const [at, { day, place, title, notes = [], activities }] of plan.days.entries()) {
    const lines = activities.map((activity) => plainLine(activityLine(activity, wording)));
    calendar.createEvent({
      ...span(`day-${day}`, day, 1),
      summary: oneLine(`${wording.day(day)} · ${place}${title ? `: ${title}` : ""}`),
      location: oneLine(place) || null,
      description: [...(at === 0 ? concerns : []), ...notes.map(oneLine), ...lines].join("\n"),
    });
  }
  for (const stay of plan.stays.filter(({ nights }) => nights > 0)) {
    calendar.createEvent({
      ...span(`stay-${stay.first_day}`, stay.first_day, stay.nights),
      summary: oneLine(`${wording.label("stays")}: ${stay.name}`),
      location: oneLine(stay.place) || null,
      description: plainLine(stayLine(stay, wording)),
    });
  }
  return `${calendar.toString()}\r\n`;
}
