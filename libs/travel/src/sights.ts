import type { Activity, PlanDay } from "@tripmate/contracts";
import { hourOf } from "./clock.ts";
import { sum } from "./sum.ts";

/** The time allowed for a sight whose source gives none. */
export const USUAL_VISIT_HOURS = 1.5;

export function sightsOn({ activities }: Pick<PlanDay, "activities">): Activity[] {
  return activities.filter(({ kind }) => kind === "sight");
}

export function sightHours(day: Pick<PlanDay, "activities">): number {
  return sum(sightsOn(day).map(({ hours }) => hours ?? USUAL_VISIT_HOURS));
}

/** Sights are planned between these hours on a day whose journey has a time. */
const SIGHTSEEING = { from: 9, until: 19 };
const AFTER_ARRIVING_HOURS = 2;
const BEFORE_LEAVING_HOURS = 3;

export function hoursAfterArriving(time: string): number {
  const ready = Math.max(SIGHTSEEING.from, hourOf(time) + AFTER_ARRIVING_HOURS);
  return Math.max(0, SIGHTSEEING.until - ready);
}

export function hoursBeforeLeaving(time: string): number {
  return Math.max(0, hourOf(time) - BEFORE_LEAVING_HOURS - SIGHTSEEING.from);
}
