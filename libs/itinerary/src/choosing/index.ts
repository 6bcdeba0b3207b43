// Picks the journeys, stays and meals of a trip together.
import { TravelStyle, type Leg, type Stay, type Stop } from "@tripmate/contracts";
import { roundMoney } from "@tripmate/travel/money";
import { sum } from "@tripmate/travel/sum";
import type { Trip } from "../trip.ts";
import type { FilledDay, Visit } from "../visit.ts";
import { legWithAlternatives, stayWithAlternatives } from "./alternatives.ts";
import { journeyOptions } from "./journeys.ts";
import { NOTHING_KEPT, type Kept } from "./kept.ts";
import type { MealOption } from "./meals.ts";
import type { Option } from "./option.ts";
import { isPick, withoutPicks } from "./picked.ts";
import { problemOf, type Problem } from "./problem.ts";
import { cheapestOf, idealOf, solveTrip, type Solution } from "./solve.ts";
import { nightsAfter } from "./stays.ts";
import { tariffOf, type Tariff } from "./tariff.ts";

export interface Choice {
  legs: Leg[];
  stays: Stay[];
  meals: MealOption[];
  /** Sights with a price that the budget has no room for. */
  skipped: Visit[];
  /** The style of the estimates. */
  estimatesIn: TravelStyle;
  /** The style of the whole, which is plainer than the one asked for if the budget holds it back. */
  style: TravelStyle;
  /** What the trip would cost at the least, and with no budget to keep to. */
  lowestTotal: number;
  idealTotal: number;
  /** Whether choices were held or picked by hand, so that a total over the budget may not be the lowest. */
  isHeld: boolean;
  tariff: Tariff;
}

const takenOf = <Own extends Option>(options: readonly Own[], { taken }: Solution): Own[] => {
  const chosen = new Set(taken);
  return options.filter((option) => chosen.has(option));
};

/** The solver overprices a meal with no name, so meals are summed from their bills. */
function totalOf(solution: Solution, { meals, tariff }: Problem): number {
  const { taken, style } = solution;
  const eaten = tariff.counts("food") ? takenOf(meals, solution) : [];
  const overpricing = sum(eaten.map((meal) => meal.costIn(style) - meal.billIn(style)));
  return roundMoney(
    sum(taken.map((option) => option.costIn(style))) - overpricing,
    tariff.currency,
  );
}

function styleOf(best: Solution, ideal: Solution, { stays }: Problem): TravelStyle {
  const rank = (style: TravelStyle | undefined) => TravelStyle.options.indexOf(style ?? "luxury");
  const rankIn = (solution: Solution, options: Problem["stays"][number]) => {
    const stay = takenOf(options, solution)[0]?.stayIn(solution.style);
    return rank(stay?.option_id ? stay.style : undefined);
  };
  const heldBack = stays
    .filter((options) => rankIn(best, options) < rankIn(ideal, options))
    .map((options) => rankIn(best, options));
  return TravelStyle.options[Math.min(rank(best.style), ...heldBack)] ?? best.style;
}

function choiceOf(
  { best, ideal, cheapest }: ReturnType<typeof solveTrip>,
  problem: Problem,
): Choice {
  const { style } = best;
  return {
    legs: problem.legs.flatMap((own) =>
      takenOf(own.options, best).map((option) =>
        legWithAlternatives(option, own, style, problem.legs.length),
      ),
    ),
    stays: problem.stays.flatMap((options) =>
      takenOf(options, best).map((option) => stayWithAlternatives(option, options, style)),
    ),
    meals: takenOf(problem.meals, best),
    skipped: best.taken.flatMap((option) => problem.skips.get(option) ?? []),
    estimatesIn: style,
    style: styleOf(best, ideal, problem),
    lowestTotal: totalOf(cheapest, problem),
    idealTotal: totalOf(ideal, problem),
    isHeld: false,
    tariff: problem.tariff,
  };
}

/** A dearer hotel is not paid for with cheaper meals: the total rises, and the checks say so. */
function chooseAsDrafted(
  trip: Trip,
  days: readonly FilledDay[],
  kept: Kept,
  { style, estimatesIn }: NonNullable<Kept["byHand"]>,
): Choice {
  const brief = { ...trip.brief, style };
  const problem = problemOf({ ...trip, brief }, days, kept);
  const best = { ...idealOf(problem, brief), style: estimatesIn };
  const choice = choiceOf({ best, ideal: best, cheapest: cheapestOf(problem) }, problem);
  if (style === trip.brief.style) return { ...choice, style, isHeld: true };
  const asAsked = problemOf(trip, days, NOTHING_KEPT);
  const idealTotal = totalOf(idealOf(asAsked, trip.brief), asAsked);
  return { ...choice, style, idealTotal, isHeld: true };
}

function chooseFreely(trip: Trip, days: readonly FilledDay[], kept: Kept): Choice {
  const problem = problemOf(trip, days, kept);
  return choiceOf(solveTrip(problem, trip.brief), problem);
}

export function choose(trip: Trip, days: readonly FilledDay[], kept: Kept): Choice {
  const choice = kept.byHand
    ? chooseAsDrafted(trip, days, kept, kept.byHand)
    : chooseFreely(trip, days, kept);
  if (!trip.brief.requirements.some(isPick)) return choice;
  // A pick can be undone, so it sets no floor under the total.
  const unpicked = problemOf(withoutPicks(trip), days, kept);
  return { ...choice, lowestTotal: totalOf(cheapestOf(unpicked), unpicked), isHeld: true };
}

function withoutRestaurants({ findings: { itinerary_agent, ...findings }, ...trip }: Trip): Trip {
  return { ...trip, findings };
}

/** The timed legs that would be chosen with no budget, around which the sights can be planned. */
export function likelyLegs(trip: Trip, kept: Kept): Leg[] {
  const { style } = trip.brief;
  if (!trip.findings.flight_agent?.searches) {
    return journeyOptions(trip, tariffOf(trip), kept).flatMap(({ options }) =>
      options.map(({ legIn }) => legIn(style)),
    );
  }
  const problem = problemOf(withoutRestaurants(trip), [], kept);
  const ideal = idealOf(problem, trip.brief);
  return problem.legs.flatMap(({ options }) =>
    takenOf(options, ideal).map(({ legIn }) => legIn(style)),
  );
}

/** Whether suppliers offer journeys out, and all of them arrive too late for a fixed event. */
export function offersComeTooLate(trip: Trip): boolean {
  const [out] = journeyOptions(trip, tariffOf(trip), NOTHING_KEPT);
  const offered = out?.options.filter(({ legIn }) => legIn(trip.brief.style).option_id) ?? [];
  return offered.length > 0 && !offered.some(({ isInTime }) => isInTime);
}

/** Gives the most nights that any journey to a stop leaves to be booked there. */
export function mostNightsAt(trip: Trip): (stop: Stop) => number {
  const legs = journeyOptions(trip, tariffOf(trip), NOTHING_KEPT);
  return (stop) => {
    const leg = legs.find(({ estimate }) => estimate.to === stop.place.name);
    if (!leg) return stop.nights;
    const likely = leg.options.length > 1 ? leg.options.slice(0, -1) : leg.options;
    return Math.max(...likely.map((journey) => nightsAfter(journey, leg, stop, trip)));
  };
}

/** The least that a trip can cost, before its days are planned. Null if it cannot be costed. */
export function lowestTotal(trip: Trip): number | null {
  const problem = problemOf(withoutRestaurants(withoutPicks(trip)), [], NOTHING_KEPT);
  if (!problem.tariff.isCosted) return null;
  return totalOf(cheapestOf(problem), problem);
}
