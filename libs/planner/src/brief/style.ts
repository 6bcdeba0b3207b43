import type { Brief, Place, TravelStyle } from "@tripmate/contracts";
import { roomsFor } from "@tripmate/travel/costs";
import type { PriceTools } from "../compose/prices.ts";
import { assume } from "../reading/assumptions.ts";
import type { Reading } from "../reading/reading.ts";
import { styleNamed } from "../reading/tastes.ts";

type Terms = Pick<Brief, "currency" | "travellers" | "business" | "stops">;

/** The dearest style whose rooms fit a nightly budget. Null when prices are not to be had. */
async function styleWithin(
  nightly: number,
  place: Place,
  terms: Terms,
  tools: PriceTools,
): Promise<TravelStyle | null> {
  const [level, exchange] = await Promise.all([
    tools.call("get_price_level", { country: place.country, place: place.name }),
    tools.call("get_exchange_rate", { from: "USD", to: terms.currency }),
  ]);
  if (!level.ok || !exchange.ok) return null;
  const rooms = roomsFor(terms);
  const fits = (style: TravelStyle) =>
    level.value.usd[style].room * exchange.value.rate * rooms <= nightly;
  return (["luxury", "mid-range"] as const).find(fits) ?? "budget";
}

export async function settleStyle(
  reading: Reading,
  terms: Terms,
  tools: PriceTools,
): Promise<Pick<Brief, "style" | "assumptions">> {
  const named = reading.style && styleNamed(reading.style);
  if (named) return { style: named, assumptions: [] };
  const { budget, dailyBudget } = reading;
  const [first] = terms.stops;
  const nightly = budget?.scope === "per_night" && !dailyBudget && first;
  const fitting = nightly ? await styleWithin(budget.amount, first.place, terms, tools) : null;
  if (fitting) {
    const note = `${fitting} is the nearest to the nightly budget.`;
    return { style: fitting, assumptions: assume("Style", note) };
  }
  const why = reading.style
    ? `"${reading.style}" is not budget, mid-range or luxury`
    : "none is given";
  return { style: "mid-range", assumptions: assume("Style", `${why}, so mid-range is used.`) };
}
