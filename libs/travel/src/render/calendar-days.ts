// A calendar's all-day events.
import type { Plan } from "@tripmate/contracts";
import { addDays } from "../calendar.ts";
import { plainLine, type CalendarEvent } from "./calendar-event.ts";
import { stayLine, withPrices } from "./choice-lines.ts";
import { dayLines } from "./day-lines.ts";
import type { Wording } from "./labels.ts";
import { sectionLines } from "./lines.ts";
import { concernLine, shortfallsOf, uncheckedOf } from "./requirements.ts";
import { OSM_CREDIT, usesOsm } from "./sources.ts";
import { joined, oneLine, webLink } from "./text.ts";

/**
 * An event for each day and each stay.
 * The first day opens with what is not as requested: an event of its own would outlive its draft.
 * It closes with the agents' own sections, which have no day.
 */
export function allDayEvents(plan: Plan, firstDate: string, wording: Wording): CalendarEvent[] {
  const span = (uid: string, firstDay: number, days: number) => ({
    uid,
    start: addDays(firstDate, firstDay - 1),
    end: addDays(firstDate, firstDay - 1 + days),
  });
  const concerns = [...shortfallsOf(plan), ...uncheckedOf(plan)].map((concern) =>
    plainLine(concernLine(concern, wording)),
  );
  const added = (plan.sections ?? []).flatMap((section) => [
    oneLine(section.title),
    ...sectionLines(section, wording).map((line) => `- ${plainLine(line)}`),
  ]);
  const days = plan.days.map((planDay, at) => {
    const { day, place, title, notes = [], activities } = planDay;
    const own = [
      ...notes.map(oneLine),
      ...dayLines(planDay, wording).map(plainLine),
      ...(activities.some(usesOsm) ? [`${OSM_CREDIT.text} ${OSM_CREDIT.url}`] : []),
    ];
    return {
      ...span(`day-${day}`, day, 1),
      summary: `${wording.day(day)} · ${place}${title ? `: ${title}` : ""}`,
      location: place,
      description: (at === 0 ? [...concerns, ...own, ...added] : own).join("\n"),
    };
  });
  const stays = plan.stays
    .filter(({ nights }) => nights > 0)
    .map((stay) => {
      const line = withPrices(stayLine(stay, wording), stay, wording);
      const url = webLink(line.action?.url);
      return {
        ...span(`stay-${stay.first_day}`, stay.first_day, stay.nights),
        summary: `${wording.label("stays")}: ${stay.name}`,
        location: stay.option_id ? `${stay.name}, ${stay.place}` : stay.place,
        description: joined([plainLine(line), url], "\n"),
        at: stay.at,
        url,
      };
    });
  return [...days, ...stays];
}
