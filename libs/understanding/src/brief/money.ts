import type { Brief } from "@tripmate/contracts";
import { formatMoney, roundMoney } from "@tripmate/travel/money";
import { assume } from "@tripmate/reading/assumptions";
import type { Outline } from "@tripmate/reading/outline";

type Party = Pick<Brief, "days" | "travellers">;
type MoneyTerms = Pick<Brief, "currency" | "budget_limit" | "nightly_limit" | "assumptions">;

function settleCurrency(
  { budget, origin }: Outline,
  draft: Brief | null,
): Pick<Brief, "currency" | "assumptions"> {
  if (budget?.currency) return { currency: budget.currency, assumptions: [] };
  // Lifting a limit leaves the prices in the currency that they were in.
  if (!budget && draft && draft.origin?.name === origin?.name) {
    return { currency: draft.currency, assumptions: [] };
  }
  const currency = origin?.currency ?? "USD";
  const why = origin ? `, the currency of ${origin.country_name}` : "";
  const note = budget && `the budget names none, so it is read as ${currency}${why}.`;
  return { currency, assumptions: assume("Currency", note) };
}

/** The plan's currency, and the budget as a total for the whole party in it. */
export function settleMoney(
  outline: Outline,
  { days, travellers }: Party,
  draft: Brief | null,
): MoneyTerms {
  const { currency, assumptions } = settleCurrency(outline, draft);
  const { budget } = outline;
  if (!budget) return { currency, assumptions, budget_limit: null };
  const stated = formatMoney(budget.amount, currency);
  const times = (count: number): number => roundMoney(budget.amount * count, currency);
  const limitedTo = (budget_limit: number | null, note: string | null): MoneyTerms => ({
    currency,
    budget_limit,
    assumptions: [...assumptions, ...assume("Limit", note)],
  });

  switch (budget.scope) {
    case "total": {
      const note = `${stated} is taken as the total for all ${travellers} travellers.`;
      return limitedTo(times(1), travellers > 1 ? note : null);
    }
    case "per_person": {
      const total = times(travellers);
      const inAll = formatMoney(total, currency);
      const note = `${stated} each is ${inAll} for ${travellers} travellers.`;
      return limitedTo(total, travellers > 1 ? note : null);
    }
    case "per_night": {
      if (!budget.daily) {
        const note = `${stated} a night is taken as the limit for the party's rooms alone.`;
        return { ...limitedTo(null, note), nightly_limit: budget.amount };
      }
      const total = times(days);
      const inAll = `${stated} a day is ${formatMoney(total, currency)} in all`;
      return limitedTo(total, `${inAll}, and is taken to cover travel too.`);
    }
  }
}
