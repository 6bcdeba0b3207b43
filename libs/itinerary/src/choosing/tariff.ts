import type { DailyPrices, Money, Offer, PricesByStyle, TravelStyle } from "@tripmate/contracts";
import { uncosted } from "@tripmate/travel/costs";
import { roundMoney } from "@tripmate/travel/money";
import type { Trip } from "../trip.ts";

/** In US dollars. Without the budget agent's prices, these only tell a dear offer from a cheap one. */
const YARDSTICK: PricesByStyle = {
  budget: { room: 45, food: 22, transport: 8, activities: 10 },
  "mid-range": { room: 130, food: 50, transport: 18, activities: 30 },
  luxury: { room: 400, food: 140, transport: 60, activities: 80 },
};

/** What things cost on a trip, in one currency. */
export interface Tariff {
  currency: string;
  perUsd: number;
  /** False when a stop has no prices, since a part would pass for the whole. */
  isCosted: boolean;
  usual: (place: string, style: TravelStyle) => DailyPrices;
  /** Undefined for an offer with no price, or with one that cannot be converted. */
  priceOf: (offer: Offer) => number | undefined;
  /** Whether a category of cost is part of the total. */
  counts: (category: string) => boolean;
  /** The `cost` field of something that is chosen. An estimate has none if the trip is not costed. */
  costField: (amount: number, isQuoted: boolean) => { cost?: Money };
}

export function tariffOf({ brief, findings: { budget_agent: found } }: Trip): Tariff {
  const pricesAt = (place: string) => found?.places.find((one) => one.place === place)?.prices;
  const isCosted = brief.stops.length > 0 && brief.stops.every(({ place }) => pricesAt(place.name));
  const { currency, per_usd: perUsd } = isCosted && found ? found : { currency: "USD", per_usd: 1 };
  const leftOut = uncosted(brief);
  return {
    currency,
    perUsd,
    isCosted,
    usual: (place, style) => ((isCosted ? pricesAt(place) : undefined) ?? YARDSTICK)[style],
    priceOf({ price, usd }) {
      if (price?.currency === currency) return roundMoney(price.amount, currency);
      return usd === undefined ? undefined : roundMoney(usd * perUsd, currency);
    },
    counts: (category) => !leftOut.includes(category),
    costField: (amount, isQuoted) =>
      isCosted || isQuoted ? { cost: { amount: roundMoney(amount, currency), currency } } : {},
  };
}
