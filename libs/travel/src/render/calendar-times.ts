// A calendar's timed events. They are written in UTC, which every calendar reads alike.
import type { Activity, Plan, PlanDay } from "@tripmate/contracts";
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from "luxon";
import { addDays } from "../calendar.ts";
import { remembering } from "../remembering.ts";
import { plainLine, type CalendarEvent } from "./calendar-event.ts";
import { activityLine, gettingThere, isUnnamedMeal, titleOf } from "./day-lines.ts";
import type { Wording } from "./labels.ts";
import { OSM_CREDIT, usesOsm } from "./sources.ts";
import { joined, webLink } from "./text.ts";

const HOUR_MS = 3_600_000;
const SHORTEST_HOURS = 0.25;

/** Not free time, an unnamed meal, or a whole day on a journey whose own event covers it. */
function needsEvent(activity: Activity): boolean {
  const { kind, fixed, start, end } = activity;
  if (kind === "travel") return !(start === "00:00" && end === "23:59");
  return kind === "free" ? fixed === true : !isUnnamedMeal(activity);
}

/** An outing is written in two parts around its lunch, and is one event. */
function wholeOutings(activities: readonly Activity[]): Activity[] {
  const joinedUp: Activity[] = [];
  for (const activity of activities) {
    const outing = joinedUp.findLast(({ kind }) => kind === "sight");
    if (activity.continues && outing) {
      Object.assign(outing, { end: activity.end, end_day: activity.end_day });
    } else {
      joinedUp.push({ ...activity });
    }
  }
  return joinedUp;
}

/** Looking up a zone's rules is slow, so a date with no change of the clocks near it has one offset. */
const zoneOn = remembering((dateAndZone): Zone => {
  const [date = "", name = ""] = dateAndZone.split(" ");
  const zone = IANAZone.create(name);
  const offsetAfter = (days: number) => zone.offset(Date.parse(addDays(date, days)));
  const offset = offsetAfter(-1);
  return offset === offsetAfter(2) ? FixedOffsetZone.instance(offset) : zone;
});

/** Earliest first. There are two in the hour that the clocks repeat, and none in an unknown zone. */
function instantsAt(date: string, time: string, zone: string): number[] {
  const local = DateTime.fromISO(`${date}T${time}`, { zone: zoneOn(`${date} ${zone}`) });
  if (!local.isValid) return [];
  const instants = local.getPossibleOffsets().map((one) => one.toMillis());
  return instants.toSorted((a, b) => a - b);
}

/** Null without times or zones, as in a plan that the first release stored. */
function spanOf(activity: Activity, day: PlanDay, firstDate: string) {
  const { start, end, end_day = day.day, hours = SHORTEST_HOURS } = activity;
  const { time_zone = day.time_zone, end_time_zone = day.time_zone } = activity;
  if (!start || !end || !time_zone || !end_time_zone) return null;
  const [from] = instantsAt(addDays(firstDate, day.day - 1), start, time_zone);
  if (from === undefined) return null;
  const ends = instantsAt(addDays(firstDate, end_day - 1), end, end_time_zone);
  // A change of the clocks that the plan did not foresee can swallow a short journey.
  const until = ends.find((instant) => instant > from) ?? from + hours * HOUR_MS;
  return { start: new Date(from).toISOString(), end: new Date(until).toISOString() };
}

/** A journey's title names its ends, and the day's place may be neither. */
function locationOf({ kind, name, place }: Activity, day: PlanDay): string {
  if (kind === "travel") return "";
  const town = place ?? day.place;
  return kind === "sight" || kind === "meal" ? `${name}, ${town}` : town;
}

function contentOf(activity: Activity, day: PlanDay, wording: Wording) {
  const url = webLink(activity.url);
  const description = [
    plainLine(activityLine(activity, wording)),
    gettingThere(activity, wording),
    url,
    usesOsm(activity) ? `${OSM_CREDIT.text} ${OSM_CREDIT.url}` : null,
  ];
  return {
    summary: titleOf(activity, wording),
    description: joined(description, "\n"),
    location: locationOf(activity, day),
    at: activity.at,
    url,
  };
}

/**
 * A UID names a day and a turn in it, not what is done then. So a later draft takes over the
 * events of an earlier one, and the UIDs to remember do not grow with the number of drafts.
 */
export function timedEvents(plan: Plan, firstDate: string, wording: Wording): CalendarEvent[] {
  return plan.days.flatMap((day) =>
    wholeOutings(day.activities)
      .filter(needsEvent)
      .flatMap((activity) => {
        const span = spanOf(activity, day, firstDate);
        return span ? { ...span, ...contentOf(activity, day, wording) } : [];
      })
      .map((event, at) => ({ ...event, uid: `timed-${day.day}-${at + 1}` })),
  );
}
