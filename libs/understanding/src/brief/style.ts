import type { Brief, Place, TravelStyle } from "@tripmate/contracts";
import { roomsFor } from "@tripmate/travel/party";
import { lastOf } from "@tripmate/travel/requirements";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";
import type { PriceTools } from "./prices.ts";

type Terms = Pick<Brief, "currency" | "travellers" | "business" | "stops" | "requirements">;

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
  { budget, requirements }: Outline,
  terms: Terms,
  tools: PriceTools,
): Promise<Pick<Brief, "style" | "assumptions">> {
  const named = lastOf(requirements, "style")?.style;
  if (named) return { style: named, assumptions: [] };
  const [first] = terms.stops;
  const nightly = budget?.scope === "per_night" && !budget.daily && first;
  const fitting = nightly ? await styleWithin(budget.amount, first.place, terms, tools) : null;
  if (fitting) {
    const note = `${fitting} is the nearest to the nightly budget.`;
    return { style: fitting, assumptions: assume("Style", note) };
  }
  return {
    style: "mid-range",
    assumptions: assume("Style", "none is given, so mid-range is used."),
  };
}
