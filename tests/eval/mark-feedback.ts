import { isDeepStrictEqual } from "node:util";
import { TravelStyle, type Plan, type TripConstraints } from "@tripmate/contracts";
import {
  combine,
  compare,
  compareWithPlan,
  hasSight,
  sameBudget,
  type Comparison,
} from "./labels.ts";
import { sameOrigin, samePlacesInOrder } from "./names.ts";
import {
  nightsOf,
  sightHoursOf,
  sightsOf,
  startOf,
  stopNamesOf,
  travellersOf,
} from "./plan-facts.ts";
import type { FeedbackRow } from "./rows.ts";
import { warningsOf, type Mark, type MarkedRun } from "./scores.ts";

type Wanted = FeedbackRow["after"];

interface Draft {
  plan: Plan;
  read: TripConstraints;
}

const draftOf = ({ plan, trip_constraints: read }: MarkedRun): Draft | null =>
  plan && read ? { plan, read } : null;

/** What feedback may change only by asking for it, under the names that `after` uses. */
function termsOf({ plan, read }: Draft) {
  return {
    days: plan.days.length,
    travellers: travellersOf(plan) ?? read.travellers,
    origin: read.origin?.name ?? null,
    start_date: startOf(plan),
    stops: stopNamesOf(plan),
    budget: read.budget,
    style: read.style,
  };
}

function meanRank(styles: (TravelStyle | undefined)[]): number | null {
  const ranks = styles.flatMap((style) => (style ? [TravelStyle.options.indexOf(style)] : []));
  return ranks.length === 0 ? null : ranks.reduce((sum, rank) => sum + rank) / ranks.length;
}

function nightlyCost({ budget, days }: Plan): number | null {
  const stays = budget?.items.find(({ category }) => category === "stays");
  return stays && days.length > 1 ? stays.amount / (days.length - 1) : null;
}

/** Which way the costed style, the chosen stays' style and their cost each went, if any. */
function styleMoves(before: Plan, after: Plan): ("up" | "down")[] {
  const pricedFor = (plan: Plan) => [plan.budget?.currency, travellersOf(plan), stopNamesOf(plan)];
  const costsCompare = isDeepStrictEqual(pricedFor(before), pricedFor(after));
  const measures = [
    (plan: Plan) => meanRank([plan.budget?.style]),
    (plan: Plan) => meanRank(plan.stays.map(({ style }) => style)),
    ...(costsCompare ? [nightlyCost] : []),
  ];
  return measures.flatMap((measure) => {
    const [was, is] = [measure(before), measure(after)];
    if (was === null || is === null || was === is) return [];
    return [is > was ? "up" : "down"];
  });
}

function compareWanted(wanted: Wanted, before: Draft, after: Draft): Comparison[] {
  const terms = termsOf(after);
  const moves = styleMoves(before.plan, after.plan);
  const { lighter_day: lightDay = 0, sight_on_day: placed } = wanted;
  const hours = {
    was: sightHoursOf(before.plan, lightDay),
    is: sightHoursOf(after.plan, lightDay),
  };
  const thatDay = sightsOf(after.plan, placed?.day);
  return [
    ...compare("days", wanted.days, terms.days),
    ...compare("travellers", wanted.travellers, terms.travellers),
    ...compare("origin", wanted.origin, terms.origin, sameOrigin),
    ...compare("stops", wanted.stops, terms.stops, samePlacesInOrder),
    ...compare("budget", wanted.budget, terms.budget, sameBudget),
    ...compare("style", wanted.style, moves, (way) => moves.includes(way)),
    ...compare("lighter_day", wanted.lighter_day, hours, () => hours.is < hours.was),
    ...compare("sight_on_day", placed, thatDay, ({ name }) => hasSight(thatDay, name)),
    ...compareWithPlan(wanted, after.plan),
  ];
}

function compareKept(field: string, before: Plan, after: Plan, read: (plan: Plan) => unknown) {
  return compare(field, read(before), read(after), isDeepStrictEqual);
}

/** Each term must be as it was, or as `after` names it. `asked` holds the latter comparisons. */
function compareChanges(wanted: Wanted, asked: Comparison[], before: Draft, after: Draft) {
  const now = new Map(Object.entries(termsOf(after)));
  const terms = Object.entries(termsOf(before)).flatMap(([field, was]): Comparison[] => {
    const named = asked.find((comparison) => comparison.field === field);
    if (!named) return compare(field, was, now.get(field), isDeepStrictEqual);
    const isUntouched =
      field === "style"
        ? styleMoves(before.plan, after.plan).length === 0
        : isDeepStrictEqual(was, now.get(field));
    return isUntouched ? [] : [named];
  });

  const fields = asked.map(({ field }) => field);
  const nightsMayMove = fields.some((field) => ["days", "stops", "nights"].includes(field));
  const sightsMayMove = fields.some((field) => field !== "lighter_day");
  const otherDaysSights = (plan: Plan) =>
    plan.days
      .filter(({ day }) => day !== wanted.lighter_day)
      .map(({ day }) => ({ day, sights: sightsOf(plan, day).sort() }));
  return [
    ...terms,
    ...(nightsMayMove ? [] : compareKept("nights", before.plan, after.plan, nightsOf)),
    ...(sightsMayMove ? [] : compareKept("sights", before.plan, after.plan, otherDaysSights)),
  ];
}

function compareDrafts(wanted: Wanted, before: Draft, after: Draft) {
  const asked = compareWanted(wanted, before, after);
  const changes = compareChanges(wanted, asked, before, after);
  if (asked.length > 0) return { applied: asked, changes };
  const applied = [
    ...changes,
    ...compareKept("stays", before.plan, after.plan, ({ stays }) => stays.map(({ name }) => name)),
    ...compareKept("legs", before.plan, after.plan, ({ flights }) =>
      flights.map(({ mode }) => mode),
    ),
  ];
  return { applied, changes };
}

/** Marks feedback by the run as it was parked before the revision and after it. */
export function markFeedback(row: FeedbackRow, first: MarkedRun, revised: MarkedRun): Mark[] {
  const [before, after] = [draftOf(first), draftOf(revised)];
  const { applied, changes } =
    before && after
      ? compareDrafts(row.after, before, after)
      : { applied: compare("draft", true, false), changes: [] };
  const survived = compare("error", null, revised.error?.code ?? null);
  const common = { line: row.line, ...warningsOf(revised) };
  return [
    { metric: "feedback_applied", ...common, ...combine([...survived, ...applied]) },
    { metric: "feedback_wrong_change", ...common, ...combine(changes) },
  ];
}
