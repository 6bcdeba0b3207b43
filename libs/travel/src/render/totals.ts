// What stands with a plan's total in every view.
import type { PlanBudget } from "@tripmate/contracts";
import type { Wording } from "./labels.ts";
import { inKilograms } from "./measures.ts";

export const isEstimated = ({ items }: PlanBudget): boolean =>
  items.some(({ source }) => source.kind === "estimate");

export function totalName(budget: PlanBudget, { label }: Wording): string {
  return isEstimated(budget) ? `${label("total")} (${label("estimate")})` : label("total");
}

export const JOURNEY_THERE = "the journey there and back";

export const leavesOutFlights = ({ left_out = [] }: PlanBudget): boolean =>
  left_out.some((entry) => entry === JOURNEY_THERE || entry.startsWith("flights"));

/** Null when the plan does not say. An entry may have commas of its own. */
export function leftOutOf({ left_out = [] }: PlanBudget): string | null {
  return left_out.join(left_out.some((entry) => entry.includes(",")) ? "; " : ", ") || null;
}

export function leftOutSentence(budget: PlanBudget, { label }: Wording): string | null {
  const leftOut = leftOutOf(budget);
  return leftOut && `${label("leftOut")}: ${leftOut}.`;
}

export function emissionsSentence(kg: number | undefined, wording: Wording): string | null {
  if (kg === undefined) return null;
  const { label } = wording;
  return `${label("emissions")} (${label("estimate")}): ${inKilograms(kg, wording)}.`;
}
