import type { BudgetFindings, DailyPrices } from "@tripmate/contracts";
import { lowestTotal } from "@tripmate/itinerary/choosing/index";
import type { Trip } from "@tripmate/itinerary/trip";
import type { Tools } from "@tripmate/tools";
import { roundMoney } from "@tripmate/travel/money";

export const PRICE_TOOLS = ["get_price_level", "get_exchange_rate"] as const;
export type PriceTools = Tools<(typeof PRICE_TOOLS)[number]>;

async function lookUpRate(currency: string, tools: PriceTools) {
  const dollars = { currency: "USD", per_usd: 1 };
  if (currency === "USD") return { ...dollars, gaps: [] };
  const result = await tools.call("get_exchange_rate", { from: "USD", to: currency });
  if (!result.ok) {
    return { ...dollars, gaps: [result.gap, `With no rate for ${currency}, costs are in USD.`] };
  }
  return { currency, per_usd: result.value.rate, gaps: result.value.gaps };
}

/** Unit prices for each stop in the plan's currency, and whether the limit can be met at all. */
export async function priceTrip(trip: Trip, tools: PriceTools): Promise<BudgetFindings> {
  const { brief, findings } = trip;
  const [{ currency, per_usd, gaps }, levels] = await Promise.all([
    lookUpRate(brief.currency, tools),
    Promise.all(
      brief.stops.map(async ({ place: { name, country } }) => ({
        place: name,
        result: await tools.call("get_price_level", { country, place: name }),
      })),
    ),
  ]);
  const convert = ({ room, food, transport, activities }: DailyPrices): DailyPrices => ({
    room: roundMoney(room * per_usd, currency),
    food: roundMoney(food * per_usd, currency),
    transport: roundMoney(transport * per_usd, currency),
    activities: roundMoney(activities * per_usd, currency),
  });
  const places = levels.flatMap(({ place, result }) => {
    if (!result.ok) return [];
    const { usd, source } = result.value;
    const prices = {
      budget: convert(usd.budget),
      "mid-range": convert(usd["mid-range"]),
      luxury: convert(usd.luxury),
    };
    return { place, prices, source };
  });
  const unpriced = levels.flatMap(({ place, result }) =>
    result.ok ? [] : [result.gap, `With no prices for ${place}, the trip is not costed.`],
  );
  const prices = {
    currency,
    per_usd,
    places,
    feasible: null,
    lowest_total: 0,
    gaps: [...new Set([...gaps, ...unpriced])],
  };
  const lowest = lowestTotal({ ...trip, findings: { ...findings, budget_agent: prices } });
  const limit = currency === brief.currency ? brief.budget_limit : null;
  if (lowest === null) return prices;
  return { ...prices, lowest_total: lowest, feasible: limit === null ? null : lowest <= limit };
}
