// What a plan shows of the trip that it was made for.
import type { Activity, Plan, PlanDay } from "@tripmate/contracts";

/** What a sight counts for when its source does not say how long it takes. */
const UNTIMED_SIGHT_HOURS = 1;

export const stopsOf = (plan: Plan): Plan["route"] =>
  plan.route.filter(({ role }) => role === "stop");

export const stopNamesOf = (plan: Plan): string[] => stopsOf(plan).map(({ name }) => name);

export const startOf = (plan: Plan): string | null => plan.days[0]?.date ?? null;

/** A plan has no field for its party, but its costs and its English summary both name it. */
export function travellersOf({ budget, summary }: Plan): number | null {
  const texts = [...(budget?.items.map(({ basis }) => basis) ?? []), summary];
  const count = /(\d+) travellers?\b/.exec(texts.join("\n"))?.[1];
  return count === undefined ? null : Number(count);
}

/** The nights at each place. The last day has none. */
export function nightsOf(plan: Plan): Record<string, number> {
  const nights = new Map<string, number>();
  for (const { place } of plan.days.slice(0, -1)) nights.set(place, (nights.get(place) ?? 0) + 1);
  return Object.fromEntries(nights);
}

const sightsIn = (days: PlanDay[]): Activity[] =>
  days.flatMap(({ activities }) => activities).filter(({ kind }) => kind === "sight");

const numbered = (plan: Plan, number: number): PlanDay[] =>
  plan.days.filter(({ day }) => day === number);

/** The names of one day's sights, or of all. */
export function sightsOf(plan: Plan, day?: number): string[] {
  return sightsIn(day === undefined ? plan.days : numbered(plan, day)).map(({ name }) => name);
}

export function sightHoursOf(plan: Plan, day: number): number {
  const sights = sightsIn(numbered(plan, day));
  return sights.reduce((sum, { hours = UNTIMED_SIGHT_HOURS }) => sum + hours, 0);
}
