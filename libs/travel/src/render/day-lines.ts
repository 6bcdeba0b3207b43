// A day's activities, in words.
import type { Activity, PlanDay } from "@tripmate/contracts";
import type { Line } from "./document.ts";
import type { Wording } from "./labels.ts";
import { dayShift, exactDuration, inMoney, roughDuration, zoneName } from "./measures.ts";
import { joined } from "./text.ts";

/** A time to eat, for which no source names a place. */
export const isUnnamedMeal = ({ kind, source }: Activity) => kind === "meal" && source === null;

/** "Lunch: Da Enzo" for a restaurant, and otherwise the name. */
export function titleOf(activity: Activity, { label }: Wording): string {
  const { meal, name } = activity;
  return meal && !isUnnamedMeal(activity) ? `${label(meal)}: ${name}` : name;
}

/** The names of the zones in which it starts and ends. Null unless they differ. */
export function zonesOf(activity: Activity, day: PlanDay, wording: Wording) {
  const { time_zone = day.time_zone, end_time_zone = day.time_zone } = activity;
  if (!time_zone || !end_time_zone || time_zone === end_time_zone) return null;
  const [start, end] = [zoneName(time_zone, wording), zoneName(end_time_zone, wording)];
  return start === end ? null : { start, end };
}

export function daysLater({ end_day }: Activity, { day }: PlanDay, wording: Wording) {
  return dayShift((end_day ?? day) - day, wording);
}

export function gettingThere({ transfer_minutes }: Activity, wording: Wording): string | null {
  if (!transfer_minutes) return null;
  return wording.filled("transfer", exactDuration(transfer_minutes, wording));
}

function pricePerPerson({ price, source, offer_source }: Activity, { filled }: Wording) {
  const supplier = offer_source ?? source;
  return (
    price && joined([filled("perPerson", inMoney(price)), supplier && `(${supplier.name})`], " ")
  );
}

/** What it is, without when it is or how it is reached. */
export function activityLine(activity: Activity, wording: Wording): Line {
  const { kind, source, hours, start, place, opening_hours } = activity;
  return {
    text: titleOf(activity, wording),
    url: activity.url,
    marks: [
      ...(place ? [place] : []),
      ...(hours && !start ? [roughDuration(hours, wording)] : []),
      ...(kind === "sight" && source === null ? [wording.label("unverified")] : []),
    ],
    detail: joined([
      activity.note,
      activity.cuisines?.join(", "),
      opening_hours && wording.filled("open", opening_hours),
      pricePerPerson(activity, wording),
    ]),
  };
}

function timedLine(activity: Activity, day: PlanDay, wording: Wording): Line {
  const { start, end, time } = activity;
  const { marks = [], detail, ...line } = activityLine(activity, wording);
  const zones = zonesOf(activity, day, wording);
  return {
    ...line,
    lead: start
      ? joined([joined([start, end], "–"), daysLater(activity, day, wording)], " ")
      : time && wording.label(time),
    marks: zones ? [...marks, `${zones.start} ${wording.arrow} ${zones.end}`] : marks,
    detail: joined([detail, gettingThere(activity, wording)]),
  };
}

/** A line for each activity, except that the unnamed meals share the last. */
export function dayLines(day: PlanDay, wording: Wording): Line[] {
  const lines = day.activities
    .filter((activity) => !isUnnamedMeal(activity))
    .map((activity) => timedLine(activity, day, wording));
  const meals = day.activities
    .filter(isUnnamedMeal)
    .map(({ name, start }) => joined([name, start], " "));
  return meals.length > 0 ? [...lines, { text: joined(meals) }] : lines;
}
