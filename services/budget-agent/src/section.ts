import type { PlanBudget } from "@tripmate/contracts";
import { wishedStay, type PlanPart, type SectionInput } from "@tripmate/itinerary/trip";
import { nightlyCost, uncosted } from "@tripmate/travel/costs";
import { formatMoney, roundMoney } from "@tripmate/travel/money";
import { partyOf } from "@tripmate/travel/party";
import { listed } from "@tripmate/travel/render/text";
import { lastOf } from "@tripmate/travel/requirements";

/** The total against the limit, said plainly. */
function describeTotal({ brief, choice }: SectionInput, budget: PlanBudget): string {
  const { total, limit, currency, style = brief.style } = budget;
  const money = (amount: number): string => formatMoney(roundMoney(amount, currency), currency);
  const before = [
    ...(brief.origin || uncosted(brief).includes("flights") ? [] : ["the journey there and back"]),
    ...uncosted(brief),
  ];
  const journey = before.length > 0 ? `, before ${listed(before)}` : "";
  if (limit !== null && total > limit) {
    if (budget.lowest_total < total) {
      return `It comes to about ${money(total)}${journey}, which is ${money(total - limit)} over the ${money(limit)} budget.`;
    }
    return (
      `The budget of ${money(limit)} is not enough: the lowest realistic total is ` +
      `${money(total)}${journey}, which is ${money(total - limit)} more.`
    );
  }
  const cost = `In ${style} style it comes to about ${money(total)}${journey}`;
  const nightly = nightlyCost(brief, budget);
  if (brief.nightly_limit && currency === brief.currency && nightly > brief.nightly_limit) {
    const price = choice?.isHeld ? "price" : "lowest realistic price";
    return (
      `The budget of ${money(brief.nightly_limit)} a night is not enough: the ${price} ` +
      `for the party's rooms is ${money(nightly)} a night. ${cost}.`
    );
  }
  const verdict =
    limit === null
      ? `${cost}.`
      : `${cost}, which leaves ${money(limit - total)} of the ${money(limit)} budget.`;
  if (style === brief.style || !choice) return verdict;
  return `${verdict} That is a step down: ${brief.style} would cost ${money(choice.idealTotal)}.`;
}

function sharingOf({ brief, choice }: SectionInput): string[] {
  const isEstimated = choice?.stays.some(({ option_id }) => !option_id);
  if (brief.travellers === 1 || lastOf(brief.requirements, "rooms") || !isEstimated) return [];
  if (brief.business) return ["Each traveller has a room."];
  const children = partyOf(brief).children > 0 ? ", with children under 12 on extra beds" : "";
  return [`Travellers share, two to a room${children}.`];
}

function budgetAssumptions(trip: SectionInput, { currency }: PlanBudget): string[] {
  const { brief, findings, choice } = trip;
  const { legs = [], stays = [], meals = [] } = choice ?? {};
  const rate = Number(findings.budget_agent?.per_usd.toPrecision(4));
  const isQuoted =
    [...legs, ...stays].some(({ option_id }) => option_id) || meals.some((meal) => meal.isQuoted);
  const named = stays.flatMap(({ place, option_id }) =>
    option_id ? [] : (wishedStay(trip, place) ?? []),
  );
  const unpriced = [...legs, ...stays].filter(({ option_id, price }) => option_id && !price);
  const { children, child_ages } = partyOf(brief);
  const journey = brief.origin ? "" : " The journey there and back is not costed.";
  return [
    isQuoted
      ? `Suppliers' prices are as they were seen, and nothing is booked. Other costs are estimates.${journey}`
      : `Costs are estimates from distances and typical prices, not quotes.${journey}`,
    ...sharingOf(trip),
    ...(child_ages.length < children
      ? ["A child whose age is not given is costed as aged 4 to 11."]
      : []),
    ...(currency === "USD" ? [] : [`Prices are converted at 1 USD = ${rate} ${currency}.`]),
    ...named.map((name) => `${name} is costed as a typical room, not at its own rate.`),
    ...unpriced.map(({ name = "" }) => `${name} came with no price, so its cost is an estimate.`),
  ];
}

/** What would help when even the cheapest choice is over the limit. */
function savingAdvice({ items, lowest_total, limit, currency }: PlanBudget): string[] {
  if (limit === null || lowest_total <= limit) return [];
  const fares = items.find(({ category }) => category === "flights")?.amount ?? 0;
  return fares >= limit
    ? [`Flights alone are about ${formatMoney(fares, currency)}: go nearer or raise the budget.`]
    : ["To come closer to the budget, cut days or stops, or go somewhere nearer."];
}

/** An answer has no trip to cost. */
export function budgetSection(trip: SectionInput): PlanPart {
  const { budget, choice } = trip;
  if (!budget) return {};
  const skipped = choice?.skipped.map(({ name }) => name) ?? [];
  return {
    budget,
    summary: describeTotal(trip, budget),
    recommendations: [
      ...savingAdvice(budget),
      ...(skipped.length > 0 ? [`Left out to save on tickets: ${listed(skipped)}.`] : []),
    ],
    assumptions: budgetAssumptions(trip, budget),
  };
}
