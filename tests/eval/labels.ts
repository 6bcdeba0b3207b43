// Holds a row's labels against a run, for the labels that requests and feedback share.
import type { Plan, TripConstraints } from "@tripmate/contracts";
import { samePlace, sameSight } from "./names.ts";
import { nightsOf, sightsOf, startOf } from "./plan-facts.ts";
import type { BudgetLabel, PlanLabels } from "./rows.ts";

export interface Comparison {
  field: string;
  right: boolean;
  expected: unknown;
  got: unknown;
}

/** A label that is left out gives no comparison. */
export function compare<Label, Found>(
  field: string,
  expected: Label | undefined,
  got: Found,
  agree: (expected: Label, got: Found) => boolean = Object.is,
): Comparison[] {
  return expected === undefined ? [] : [{ field, right: agree(expected, got), expected, got }];
}

/** Right when all are, with what was expected and found for those that are not. */
export function combine(comparisons: Comparison[]): Omit<Comparison, "field"> {
  const wrong = comparisons.filter(({ right }) => !right);
  return {
    right: wrong.length === 0,
    expected: Object.fromEntries(wrong.map(({ field, expected }) => [field, expected])),
    got: Object.fromEntries(wrong.map(({ field, got }) => [field, got])),
  };
}

export function sameBudget(expected: BudgetLabel | null, got: TripConstraints["budget"]): boolean {
  if (!expected || !got) return !expected && !got;
  const { amount, currency = got.currency, scope = got.scope } = expected;
  return amount === got.amount && currency === got.currency && scope === got.scope;
}

/** A label without a year fits any year. */
export function sameDate(expected: string | null, got: string | null): boolean {
  return expected === null || got === null ? expected === got : got.endsWith(expected);
}

export const hasSight = (sights: string[], name: string): boolean =>
  sights.some((sight) => sameSight(sight, name));

function sameNights(expected: Record<string, number>, got: Record<string, number>): boolean {
  const nightsAt = (stop: string): number =>
    Object.entries(got).find(([place]) => samePlace(place, stop))?.[1] ?? 0;
  return Object.entries(expected).every(([stop, nights]) => nightsAt(stop) === nights);
}

export function compareWithPlan(labels: PlanLabels, plan: Plan): Comparison[] {
  const sights = sightsOf(plan);
  const isPlanned = (name: string): boolean => hasSight(sights, name);
  const flights = plan.flights
    .filter(({ mode }) => mode === "flight")
    .map(({ from, to }) => `${from} to ${to}`);
  return [
    ...compare("start_date", labels.start_date, startOf(plan), sameDate),
    ...compare("nights", labels.nights, nightsOf(plan), sameNights),
    ...compare("with_sights", labels.with_sights, sights, (names) => names.every(isPlanned)),
    ...compare("without_sights", labels.without_sights, sights, (names) => !names.some(isPlanned)),
    ...compare("no_flights", labels.no_flights, flights, (none) => !none || flights.length === 0),
  ];
}
