import type { Offer, ToolOutput } from "@tripmate/contracts";
import type { ToolResult } from "../tools.ts";
import type { Offers } from "./supplier.ts";

/** No seat, night or ticket costs more, so such a price is a placeholder or a slip. */
const HIGHEST_USD = 1_000_000;
/** Each is a call to the atlas. */
const MOST_CURRENCIES = 40;

/** What one US dollar buys. */
export type RateOf = (currency: string) => Promise<ToolResult<ToolOutput<"get_exchange_rate">>>;

function withUsd({ price, ...offer }: Offer, perUsd: ReadonlyMap<string, number>): Offer {
  if (!price) return offer;
  const rate = price.amount === 0 ? 1 : perUsd.get(price.currency);
  if (!rate) return { ...offer, price };
  const usd = price.amount / rate;
  return usd > HIGHEST_USD ? offer : { ...offer, price, usd };
}

/** Gives each price in US dollars too, so that offers can be compared. */
export async function addDollars({ offers, gaps }: Offers, rateOf: RateOf): Promise<Offers> {
  const quoted = offers.flatMap(({ price }) => (price && price.amount > 0 ? price.currency : []));
  const foreign = [...new Set(quoted)].filter((currency) => currency !== "USD");
  const asked = foreign.slice(0, MOST_CURRENCIES);
  const answers = await Promise.all(
    asked.map(async (currency) => ({ currency, answer: await rateOf(currency) })),
  );

  const perUsd = new Map([["USD", 1]]);
  const allGaps = new Set(gaps);
  for (const { currency, answer } of answers) {
    if (answer.ok) perUsd.set(currency, answer.value.rate);
    for (const gap of answer.ok ? answer.value.gaps : []) allGaps.add(gap);
  }
  const unrated = offers.filter(({ price }) => price?.amount && !perUsd.has(price.currency));
  for (const { source } of unrated) {
    allGaps.add(`Some of ${source.name}'s prices are in a currency with no known exchange rate.`);
  }
  return { offers: offers.map((offer) => withUsd(offer, perUsd)), gaps: [...allGaps] };
}
