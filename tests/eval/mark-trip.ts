import type { Plan, TripConstraints } from "@tripmate/contracts";
import { combine, compare, compareWithPlan, sameBudget, type Comparison } from "./labels.ts";
import { liesIn, sameOrigin, samePlace, samePlacesInAnyOrder } from "./names.ts";
import { stopNamesOf, stopsOf, travellersOf } from "./plan-facts.ts";
import type { TripRow } from "./rows.ts";
import { warningsOf, type Mark, type MarkedRun, type Metric } from "./scores.ts";

/** These fail when a sound plan cannot give what was asked, so they are no fault of the plan. */
const ABOUT_THE_REQUEST = new Set(["within_budget", "request_met"]);
const SCORED_ALONE = ["days", "travellers", "budget", "origin", "destinations"] as const;

/** An answer, or no plan at all, passes nothing: the row asked for a trip. */
function faultsIn(plan: Plan | null): string[] {
  if (plan?.kind !== "itinerary" || plan.checks.length === 0) return ["no checked itinerary"];
  const failed = plan.checks.filter(({ name, passed }) => !passed && !ABOUT_THE_REQUEST.has(name));
  return failed.map(({ name, detail }) => `${name}: ${detail}`);
}

/** A destination that is a country or a region is reached at its first stop. */
function visitsInOrder(destinations: string[], plan: Plan): boolean {
  const stops = stopsOf(plan);
  const arrivals = destinations.map((name) => {
    const own = stops.findIndex((stop) => samePlace(stop.name, name));
    return own >= 0 ? own : stops.findIndex((stop) => liesIn(stop, name));
  });
  return arrivals.every((arrival, at) => arrival >= (arrivals[at - 1] ?? 0));
}

function compareReading(row: TripRow, read: TripConstraints | null, plan: Plan | null) {
  // A figure that the request only implies may be missing from the reading, yet right in the plan.
  const itinerary = plan?.kind === "itinerary" ? plan : null;
  const planned = (label: number | null | undefined, count: (plan: Plan) => number | null) =>
    typeof label === "number" && itinerary ? count(itinerary) : null;
  const days = read?.days ?? planned(row.days, ({ days }) => days.length);
  const travellers = read?.travellers ?? planned(row.travellers, travellersOf);
  const destinations = read?.destinations ?? [];
  const names = destinations.map(({ name }) => name);
  const liesWithin = (countries: string[]): boolean =>
    destinations.length > 0 &&
    destinations.every(({ country }) => countries.includes(country ?? ""));

  return [
    ...compare("days", row.days, days),
    ...compare("travellers", row.travellers, travellers),
    ...compare("budget", row.budget, read?.budget ?? null, sameBudget),
    ...compare("origin", row.origin, read?.origin?.name ?? null, sameOrigin),
    ...compare("destinations", row.destinations, names, samePlacesInAnyOrder),
    ...compare("stops_within", row.stops_within, destinations, liesWithin),
  ].map((comparison) => ({ ...comparison, right: comparison.right && read !== null }));
}

function comparePlan(row: TripRow, { guardrail, error, plan }: MarkedRun): Comparison[] {
  const outcome = [
    ...compare("allowed", true, guardrail?.allowed === true),
    ...compare("error", null, error?.code ?? null),
  ];
  const namesAPlace = Boolean(row.destinations?.length ?? row.stops_within?.length);
  if (!namesAPlace && plan?.kind !== "itinerary") return outcome;
  const isItinerary = compare("kind", "itinerary", plan?.kind ?? null);
  if (plan?.kind !== "itinerary") return [...outcome, ...isItinerary];

  const order = row.in_order ? row.destinations : undefined;
  return [
    ...outcome,
    ...compare("in_order", order, stopNamesOf(plan), (names) => visitsInOrder(names, plan)),
    ...compareWithPlan(row, plan),
  ];
}

/** Marks a request by the run that it gave, taken as far as its draft. */
export function markTrip(row: TripRow, run: MarkedRun): Mark[] {
  const { guardrail, error, plan } = run;
  const marks: Mark[] = [];
  const mark = (metric: Metric, { right, expected, got }: Omit<Comparison, "field">) =>
    marks.push({ metric, line: row.line, right, expected, got, ...warningsOf(run) });

  const allowed = guardrail?.allowed === true;
  mark("trips_allowed", { right: allowed, expected: true, got: guardrail?.reason ?? error?.code });

  const reading = compareReading(row, run.trip_constraints, plan);
  for (const metric of SCORED_ALONE) {
    const comparison = reading.find(({ field }) => field === metric);
    if (comparison) mark(metric, comparison);
  }
  if (row.destinations) {
    const places = reading.filter(({ field }) => field === "origin" || field === "destinations");
    const got = {
      origin: run.trip_constraints?.origin?.name ?? null,
      destinations: places.at(-1)?.got,
    };
    mark("places", { ...combine(places), got });
  }
  if (row.destinations?.length !== 0) {
    const faults = faultsIn(plan);
    mark("checks", { right: faults.length === 0, expected: [], got: error?.code ?? faults });
  }

  const all = [...comparePlan(row, run), ...reading];
  const whole = combine(all);
  const requestMet = plan?.checks.find(({ name }) => name === "request_met")?.passed ?? null;
  const flagged = !allowed || Boolean(error) || requestMet === false;
  mark("requests_right", whole);
  mark("wrong_unflagged", { ...whole, right: whole.right || flagged });
  if (row.plain) {
    mark("plain_right", combine([...all, ...compare("request_met", true, requestMet)]));
  }
  return marks;
}
