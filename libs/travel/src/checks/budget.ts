import { nightlyCost } from "../costs.ts";
import { formatMoney, roundMoney } from "../money.ts";
import { sum } from "../sum.ts";
import type { Rule } from "./check.ts";

export const budgetAddsUp: Rule = ({ plan: { budget } }) => {
  if (!budget) return null;
  const money = (amount: number): string => formatMoney(amount, budget.currency);
  const added = roundMoney(sum(budget.items.map(({ amount }) => amount)), budget.currency);
  const agrees = added === roundMoney(budget.total, budget.currency);
  return {
    problems: agrees ? [] : [`The items come to ${money(added)}, not ${money(budget.total)}.`],
    passed: `The items add up to ${money(budget.total)}.`,
  };
};

export const withinBudget: Rule = ({ plan: { budget, kind }, brief, findings }) => {
  const limit = brief.nightly_limit ?? brief.budget_limit;
  if (!findings.budget_agent || limit === null || (kind === "answer" && !budget)) return null;
  const money = (amount: number): string => formatMoney(amount, brief.currency);
  if (budget?.currency !== brief.currency) {
    const problem = `The trip could not be costed in ${brief.currency}, so the limit is unchecked.`;
    return { problems: [problem], passed: "" };
  }
  if (brief.nightly_limit !== undefined) {
    const nightly = roundMoney(nightlyCost(brief, budget), budget.currency);
    const cost = `Rooms at ${money(nightly)} a night are`;
    return {
      problems:
        nightly > limit
          ? [`${cost} ${money(nightly - limit)} over the limit of ${money(limit)} a night.`]
          : [],
      passed: `${cost} within the limit of ${money(limit)} a night.`,
    };
  }
  const over =
    `${money(budget.total)} is ${money(budget.total - limit)} over the limit of ${money(limit)}. ` +
    `The lowest realistic total is ${money(budget.lowest_total)}.`;
  return {
    problems: budget.total > limit ? [over] : [],
    passed: `${money(budget.total)} is within the limit of ${money(limit)}.`,
  };
};
