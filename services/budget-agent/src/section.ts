import type { PlanBudget } from "@tripmate/contracts";
import { nightlyCost, uncosted } from "@tripmate/travel/costs";
import { formatMoney } from "@tripmate/travel/money";
import { listed } from "@tripmate/travel/render/text";
import { lastOf } from "@tripmate/travel/requirements";
import { budgetOf, wishedStay, type PlanPart, type Trip } from "@tripmate/itinerary/trip";

/** The total against the limit, said plainly. */
function describeTotal(trip: Trip, budget: PlanBudget): string {
  const { brief } = trip;
  const { total, limit, lowest_total, style = brief.style } = budget;
  const money = (amount: number): string => formatMoney(amount, budget.currency);
  const before = [
    ...(brief.origin || uncosted(brief).includes("flights") ? [] : ["the journey there and back"]),
    ...uncosted(brief),
  ];
  const journey = before.length > 0 ? `, before ${listed(before)}` : "";
  if (limit !== null && total > limit) {
    return (
      `The budget of ${money(limit)} is not enough: the lowest realistic total is ` +
      `${money(lowest_total)}${journey}, which is ${money(lowest_total - limit)} more.`
    );
  }
  const cost = `In ${style} style it comes to about ${money(total)}${journey}`;
  const nightly = nightlyCost(brief, budget.items);
  if (brief.nightly_limit && budget.currency === brief.currency && nightly > brief.nightly_limit) {
    return (
      `The budget of ${money(brief.nightly_limit)} a night is not enough: the lowest realistic ` +
      `price for the party's rooms is ${money(nightly)} a night. ${cost}.`
    );
  }
  const verdict =
    limit === null
      ? `${cost}.`
      : `${cost}, which leaves ${money(limit - total)} of the ${money(limit)} budget.`;
  const { nightly_limit, ...withoutNightly } = brief;
  const asAsked = budgetOf({ ...trip, brief: { ...withoutNightly, budget_limit: null } });
  if (style === brief.style || !asAsked) return verdict;
  return `${verdict} That is a step down: ${brief.style} would cost ${money(asAsked.total)}.`;
}

function budgetAssumptions(trip: Trip, { currency }: PlanBudget): string[] {
  const { brief, findings } = trip;
  const rate = Number(findings.budget_agent?.per_usd.toPrecision(4));
  const named = brief.stops.flatMap(({ place }) => wishedStay(trip, place.name) ?? []);
  const journey = brief.origin ? "" : ", and the journey there and back is not costed";
  return [
    "Costs are estimates from distances and typical prices, not quotes. " +
      `Visas, insurance and shopping are not included${journey}.`,
    ...(brief.travellers > 1 && !lastOf(brief.requirements, "rooms")
      ? [brief.business ? "Each traveller has a room." : "Travellers share, two to a room."]
      : []),
    ...(currency === "USD" ? [] : [`Prices are converted at 1 USD = ${rate} ${currency}.`]),
    ...named.map((name) => `${name} is costed as a typical room, not at its own rate.`),
  ];
}

/** What would help when even the cheapest style is over the limit. */
function savingAdvice({ items, total, limit, currency }: PlanBudget): string[] {
  if (limit === null || total <= limit) return [];
  const fares = items.find(({ category }) => category === "flights")?.amount ?? 0;
  return fares >= limit
    ? [`Flights alone are about ${formatMoney(fares, currency)}: go nearer or raise the budget.`]
    : ["To come closer to the budget, cut days or stops, or go somewhere nearer."];
}

/** An answer has no trip to cost. */
export function budgetSection(trip: Trip): PlanPart {
  const budget = trip.brief.kind === "answer" ? null : budgetOf(trip);
  if (!budget) return {};
  return {
    budget,
    summary: describeTotal(trip, budget),
    recommendations: savingAdvice(budget),
    assumptions: budgetAssumptions(trip, budget),
  };
}
