import type { Plan, PlanDay } from "@tripmate/contracts";

export const placesOf = (plan: Plan) => plan.days.map(({ place }) => place);
export const stopsOf = (plan: Plan) => [...new Set(placesOf(plan))];
export const sightsOn = (day: PlanDay) => day.activities.filter(({ kind }) => kind === "sight");
export const sightNames = (plan: Plan) => plan.days.flatMap(sightsOn).map(({ name }) => name);

export const sightHours = (day: PlanDay) =>
  sightsOn(day).reduce((total, { hours }) => total + (hours ?? 0), 0);

export const costOf = (plan: Plan, category: string) =>
  plan.budget?.items.find((item) => item.category === category)?.amount;

export const statusesOf = (plan: Plan, kind: string) =>
  plan.requirements?.filter((one) => one.kind === kind).map(({ status }) => status);

export const failedChecks = (plan: Plan) =>
  plan.checks.filter(({ passed }) => !passed).map(({ name }) => name);
