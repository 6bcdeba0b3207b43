import type { Plan, Run, TripConstraints } from "@tripmate/contracts";
import { fold } from "@tripmate/travel/parse/text";
import type { GuardRow, TripRow } from "./rows.ts";

const METRICS = {
  travel_allowed: "Travel allowed",
  other_blocked: "The rest blocked",
  trips_allowed: "Trip requests allowed",
  days: "Days",
  travellers: "Party",
  budget: "Budget",
  origin: "Origin",
  destinations: "Destinations",
  places: "Places (origin and all destinations)",
  checks: "Plans passing every check but the budget's",
} as const;
type Metric = keyof typeof METRICS;

/** One row's result on one metric. */
export interface Mark {
  metric: Metric;
  line: number;
  right: boolean;
  got: unknown;
}

/** A call that failed is wrong either way: it neither allowed nor blocked. */
export function markGuard({ line, allowed }: GuardRow, got: boolean | string): Mark {
  const metric = allowed ? "travel_allowed" : "other_blocked";
  return { metric, line, right: got === allowed, got };
}

/** A name may be given more or less fully, as "Frankfurt" is of "Frankfurt am Main". */
function samePlace(one: string, other: string): boolean {
  const [a, b] = [`${fold(one)} `, `${fold(other)} `];
  return a.startsWith(b) || b.startsWith(a);
}

function sameOrigin(expected: string | null, got: string | null): boolean {
  return expected === null || got === null ? expected === got : samePlace(expected, got);
}

function sameDestinations(expected: string[], got: string[]): boolean {
  const covers = (some: string[], others: string[]) =>
    others.every((other) => some.some((name) => samePlace(name, other)));
  return expected.length === got.length && covers(expected, got) && covers(got, expected);
}

function sameBudget(expected: TripRow["budget"], got: TripConstraints["budget"]): boolean {
  if (!expected || !got) return !expected && !got;
  const { amount, currency = got.currency, scope = got.scope } = expected;
  return amount === got.amount && currency === got.currency && scope === got.scope;
}

/** An answer, or no plan at all, passes nothing: the row asked for a trip. */
function faultsIn(plan: Plan | null): string[] {
  if (plan?.kind !== "itinerary" || plan.checks.length === 0) return ["no checked itinerary"];
  const failed = plan.checks.filter(({ name, passed }) => !passed && name !== "within_budget");
  return failed.map(({ name, detail }) => `${name}: ${detail}`);
}

export function markTrip(
  row: TripRow,
  run: Pick<Run, "guardrail" | "trip_constraints" | "plan" | "error">,
): Mark[] {
  const marks: Mark[] = [];
  const mark = (metric: Metric, right: boolean, got: unknown) =>
    marks.push({ metric, line: row.line, right, got });
  const read = run.trip_constraints;
  const origin = read?.origin?.name ?? null;
  const destinations = read?.destinations.map(({ name }) => name) ?? [];

  mark("trips_allowed", run.guardrail?.allowed === true, run.guardrail?.reason ?? run.error?.code);
  for (const field of ["days", "travellers"] as const) {
    if (row[field] !== undefined) mark(field, read?.[field] === row[field], read?.[field]);
  }
  if (row.budget !== undefined) {
    mark("budget", read !== null && sameBudget(row.budget, read.budget), read?.budget);
  }

  const originRight = row.origin === undefined || (read !== null && sameOrigin(row.origin, origin));
  if (row.origin !== undefined) mark("origin", originRight, origin);
  if (row.destinations) {
    const right = read !== null && sameDestinations(row.destinations, destinations);
    mark("destinations", right, destinations);
    mark("places", right && originRight, { origin, destinations });
  }
  if (row.destinations?.length !== 0) {
    const faults = faultsIn(run.plan);
    mark("checks", faults.length === 0, run.error?.code ?? faults);
  }
  return marks;
}

export function summarize(marks: Mark[]) {
  return Object.entries(METRICS).flatMap(([metric, label]) => {
    const own = marks.filter((mark) => mark.metric === metric);
    const misses = own.filter(({ right }) => !right).map(({ line, got }) => ({ line, got }));
    misses.sort((a, b) => a.line - b.line);
    const right = own.length - misses.length;
    const total = own.length;
    return total > 0 ? [{ metric, label, right, total, share: right / total, misses }] : [];
  });
}
