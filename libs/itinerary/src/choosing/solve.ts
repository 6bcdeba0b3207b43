// The order in which things count: first what must hold, then the budget, then the style.
import { TravelStyle, type Brief } from "@tripmate/contracts";
import { sum } from "@tripmate/travel/sum";
import type { Option } from "./option.ts";
import type { Problem } from "./problem.ts";
import { isWhole, optimise, takenIn, type Goal, type Measure, type Shares } from "./program.ts";

/** The options that are taken, and the style in which their estimates are costed. */
export interface Solution {
  taken: Option[];
  style: TravelStyle;
}

/** Under a tight budget, a choice within this share of the best is good enough. */
const TOLERANCE = 0.02;
/** So little of a regret that it only settles ties in price, such as between flights that are not costed. */
const TIE_BREAK = { share: 1e-6, mostRegret: 1000 };
const ROUNDING = 1e-6;

const totalOf = (taken: readonly Option[], measure: Measure<Option>) => sum(taken.map(measure));

/** Solves among the choices that go least against the requirements, which is mostly not at all. */
class Solver {
  readonly #problem: Problem;
  #breach = 0;

  constructor(problem: Problem) {
    this.#problem = problem;
  }

  attempt(goal: Goal<Option>, among: readonly Option[] = this.#problem.variables) {
    const most = this.#breach;
    const within = most > 0 ? [{ of: ({ breach }: Option) => breach, most }] : [];
    return optimise(
      { ...this.#problem, variables: among.filter(({ breach }) => breach <= most) },
      { ...goal, ceilings: [...within, ...(goal.ceilings ?? [])] },
    );
  }

  /** Every leg has an estimate and every meal can go unnamed, so there is always a solution. */
  least(measure: Measure<Option>): Option[] {
    const found = this.attempt({ least: measure });
    if (found) return takenIn(found);
    const nearest = optimise(this.#problem, { least: ({ breach }) => breach });
    if (!nearest) throw new Error("The solver found no way to fill the trip");
    this.#breach = totalOf(takenIn(nearest), ({ breach }) => breach);
    return takenIn(this.attempt({ least: measure }) ?? nearest);
  }
}

function costIn(style: TravelStyle, { tariff }: Problem): Measure<Option> {
  return (option) => option.costIn(style) / tariff.perUsd;
}

export function idealOf(
  problem: Problem,
  { style }: Brief,
  solver = new Solver(problem),
): Solution {
  return { taken: solver.least(({ regret }) => regret), style };
}

export function cheapestOf(problem: Problem, solver = new Solver(problem)): Solution {
  const cost = costIn("budget", problem);
  const tieBreak = ({ regret }: Option) => Math.min(regret, TIE_BREAK.mostRegret) * TIE_BREAK.share;
  return { taken: solver.least((option) => cost(option) + tieBreak(option)), style: "budget" };
}

/** What the budget limits, in US dollars: the total, or by how much rooms pass a nightly sum. */
function limitOf({ currency, budget_limit, nightly_limit }: Brief, problem: Problem) {
  const { perUsd, isCosted } = problem.tariff;
  if (!isCosted || currency !== problem.tariff.currency) return null;
  if (nightly_limit !== undefined) {
    const measureIn = (style: TravelStyle) => (option: Option) =>
      option.nights ? (option.costIn(style) - nightly_limit * option.nights) / perUsd : 0;
    return { measureIn, most: 0, isOfTotal: false };
  }
  const measureIn = (style: TravelStyle) => costIn(style, problem);
  return budget_limit === null ? null : { measureIn, most: budget_limit / perUsd, isOfTotal: true };
}

/** A ceiling may split a meal between restaurants. The cheaper way of settling it stays under. */
function madeWhole(shares: Shares<Option>, cost: Measure<Option>, solver: Solver): Option[] | null {
  if (isWhole(shares)) return takenIn(shares);
  const settled = solver.attempt({ least: cost, whole: "all" }, [...shares.keys()]);
  return settled && takenIn(settled);
}

/** Good choices under a ceiling. The second is for when the search is cut short. */
function underCeiling(goal: Goal<Option>, spend: Measure<Option>, among: Option[], solver: Solver) {
  const divisible = solver.attempt({ ...goal, whole: "none" }, among);
  if (!divisible) return [];
  const branched = isWhole(divisible)
    ? null
    : solver.attempt({ ...goal, tolerance: TOLERANCE }, among);
  return [branched, divisible].flatMap((shares) => {
    const taken = shares && madeWhole(shares, spend, solver);
    return taken ? [taken] : [];
  });
}

/**
 * With a ceiling over every restaurant, the solver would take seconds. So meals are narrowed to those
 * of three trips: the ideal, the cheapest, and one that trades regret for money at the rate between them.
 */
function narrowed(
  ideal: Option[],
  cheapest: Option[],
  spend: Measure<Option>,
  problem: Problem,
  solver: Solver,
) {
  const regret = (option: Option) => Math.min(option.regret, TIE_BREAK.mostRegret);
  const saving = totalOf(ideal, spend) - totalOf(cheapest, spend);
  const rate = saving > 0 ? (totalOf(cheapest, regret) - totalOf(ideal, regret)) / saving : 0;
  const between = rate > 0 ? solver.least((option) => option.regret + rate * spend(option)) : [];
  const likely = new Set([...ideal, ...cheapest, ...between]);
  return problem.variables.filter((option) => !("restaurant" in option) || likely.has(option));
}

/**
 * `best` is within the budget if anything is, and else as near to it as can be. `ideal` is what
 * would be chosen with no budget.
 */
export function solveTrip(problem: Problem, brief: Brief) {
  const solver = new Solver(problem);
  const ideal = idealOf(problem, brief, solver);
  const cheapest = cheapestOf(problem, solver);
  const limit = limitOf(brief, problem);
  if (!limit) return { best: ideal, ideal, cheapest };
  const spendOf = ({ taken, style }: Solution) => totalOf(taken, limit.measureIn(style));
  if (spendOf(ideal) <= limit.most + ROUNDING) return { best: ideal, ideal, cheapest };

  let best = limit.isOfTotal
    ? cheapest
    : { ...cheapest, taken: solver.least(limit.measureIn("budget")) };
  if (limit.isOfTotal && spendOf(best) >= limit.most) return { best, ideal, cheapest };
  const most = Math.max(limit.most, spendOf(best));
  const among = narrowed(ideal.taken, best.taken, limit.measureIn(brief.style), problem, solver);
  // What an estimate saves in a plainer style is what the travellers go without.
  const regretIn = (style: TravelStyle) => (option: Option) =>
    option.regret + (option.costIn(brief.style) - option.costIn(style)) / problem.tariff.perUsd;
  const regretOf = ({ taken, style }: Solution) => totalOf(taken, regretIn(style));

  const styles = TravelStyle.options.slice(0, TravelStyle.options.indexOf(brief.style) + 1);
  for (const style of styles.toReversed()) {
    if (regretOf({ ...ideal, style }) >= regretOf(best)) continue;
    const spend = limit.measureIn(style);
    const goal = { least: regretIn(style), ceilings: [{ of: spend, most }] };
    for (const taken of underCeiling(goal, spend, among, solver)) {
      const found = { taken, style };
      if (spendOf(found) <= most + ROUNDING && regretOf(found) < regretOf(best)) best = found;
    }
  }
  return { best, ideal, cheapest };
}
