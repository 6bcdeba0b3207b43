import type { Activity, PlanDay } from "@tripmate/contracts";

/** The time allowed for a sight whose source gives none. */
export const USUAL_VISIT_HOURS = 1.5;

export function sightsOn({ activities }: Pick<PlanDay, "activities">): Activity[] {
  return activities.filter(({ kind }) => kind === "sight");
}
