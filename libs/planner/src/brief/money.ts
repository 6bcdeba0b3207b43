import type { Brief, Place, TravelStyle } from "@tripmate/contracts";
import type { Tools } from "@tripmate/tools";
import { formatMoney, roundMoney } from "@tripmate/travel/money";
import { assume } from "../reading/assumptions.ts";
import type { Reading } from "../reading/reading.ts";
import { styleNamed } from "../reading/tastes.ts";

export type PriceTools = Tools<"get_price_level" | "get_exchange_rate">;
type Party = Pick<Brief, "days" | "travellers">;
type MoneyTerms = Pick<Brief, "currency" | "budget_limit" | "nightly_limit" | "assumptions">;

const TRAVELLERS_PER_ROOM = 2;

function settleCurrency({ budget, origin }: Reading): Pick<Brief, "currency" | "assumptions"> {
  if (budget?.currency) return { currency: budget.currency, assumptions: [] };
  const currency = origin?.place?.currency ?? "USD";
  const why = origin?.place ? `, the currency of ${origin.place.country_name}` : "";
  const note = budget && `the budget names none, so it is read as ${currency}${why}.`;
  return { currency, assumptions: assume("Currency", note) };
}

/** The plan's currency, and the budget as a total for the whole party in it. */
export function settleMoney(reading: Reading, { days, travellers }: Party): MoneyTerms {
  const { currency, assumptions } = settleCurrency(reading);
  const { budget, dailyBudget } = reading;
  if (!budget) return { currency, assumptions, budget_limit: null };
  const sum = formatMoney(budget.amount, currency);
  const terms = (times: number | null, note: string | null): MoneyTerms => ({
    currency,
    budget_limit: times && roundMoney(budget.amount * times, currency),
    assumptions: [...assumptions, ...assume("Limit", note)],
  });
  const total = (times: number) =>
    formatMoney(roundMoney(budget.amount * times, currency), currency);

  switch (budget.scope) {
    case "total":
      return terms(
        1,
        travellers > 1 ? `${sum} is taken as the total for all ${travellers} travellers.` : null,
      );
    case "per_person":
      return terms(
        travellers,
        travellers > 1 ? `${sum} each is ${total(travellers)} for ${travellers} travellers.` : null,
      );
    case "per_night":
      if (dailyBudget) {
        return terms(
          days,
          `${sum} a day is ${total(days)} in all, and is taken to cover travel too.`,
        );
      }
      return {
        ...terms(null, `${sum} a night is taken as the limit for the party's rooms alone.`),
        nightly_limit: budget.amount,
      };
  }
}

/** The dearest style whose rooms fit a nightly budget. Null when prices are not to be had. */
async function styleWithin(
  nightly: number,
  place: Place,
  terms: Pick<Brief, "currency" | "travellers">,
  tools: PriceTools,
): Promise<TravelStyle | null> {
  const [level, exchange] = await Promise.all([
    tools.call("get_price_level", { country: place.country, place: place.name }),
    tools.call("get_exchange_rate", { from: "USD", to: terms.currency }),
  ]);
  if (!level.ok || !exchange.ok) return null;
  const rooms = Math.ceil(terms.travellers / TRAVELLERS_PER_ROOM);
  const fits = (style: TravelStyle) =>
    level.value.usd[style].room * exchange.value.rate * rooms <= nightly;
  return (["luxury", "mid-range"] as const).find(fits) ?? "budget";
}

export async function settleStyle(
  reading: Reading,
  terms: Pick<Brief, "currency" | "travellers" | "stops">,
  tools: PriceTools,
): Promise<Pick<Brief, "style" | "assumptions">> {
  const named = reading.style && styleNamed(reading.style);
  if (named) return { style: named, assumptions: [] };
  const { budget, dailyBudget } = reading;
  const [first] = terms.stops;
  const nightly = budget?.scope === "per_night" && !dailyBudget && first;
  const fitting = nightly ? await styleWithin(budget.amount, first.place, terms, tools) : null;
  if (fitting)
    return {
      style: fitting,
      assumptions: assume("Style", `${fitting} is the nearest to the nightly budget.`),
    };
  const why = reading.style
    ? `"${reading.style}" is not budget, mid-range or luxury`
    : "none is given";
  return { style: "mid-range", assumptions: assume("Style", `${why}, so mid-range is used.`) };
}
