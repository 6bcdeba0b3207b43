import { roundMoney } from "@tripmate/travel/money";
import type { Budget } from "@tripmate/travel/parse/budget";
import {
  anyOf,
  findAll,
  pattern,
  textAfter,
  textBefore,
  type Match,
} from "@tripmate/travel/parse/text";
import { budgetTerms } from "../reading/figures.ts";
import { settle, type Draft } from "./draft.ts";

export const LOWERS = String.raw`\b(?:lower|reduce|cut|decrease|drop|trim)\b`;
const RAISES = String.raw`\b(?:raise|increase|up|bump|extend)\b`;
const IS_LOWERING = pattern`${LOWERS}`;
const LOWERED_BY = pattern`${LOWERS}[^.,;]* by $`;
const RAISED_BY = pattern`${RAISES}[^.,;]* by $|\b(?:add|another|extra) $`;
const PERCENTAGE = String.raw`(?<percent>\d{1,3}) ?(?:%|percent)`;
const BY_PERCENT = pattern`\b(?<verb>\w+) (?:the |our |my )?budget by ${PERCENTAGE}`;
const LIFTS = anyOf("no, remove the, drop the, forget the, unlimited");
const NO_LIMIT = pattern`\b${LIFTS} budget\b(?! hotel| airline)|\bmoney is no object\b`;

function adjustBudget(
  { reading: { budget }, brief, problems }: Draft,
  adjust: (amount: number) => number,
  currency: string | null,
): void {
  if (!budget) {
    problems.push("The trip has no budget to adjust. Give an amount.");
    return;
  }
  if (currency && currency !== brief.currency) {
    problems.push(`The budget is in ${brief.currency}. Give the change in that, or a new total.`);
    return;
  }
  const amount = roundMoney(adjust(budget.amount), brief.currency);
  if (amount <= 0) problems.push("That would leave no budget.");
  else budget.amount = amount;
}

function scaleBudget(draft: Draft, { groups }: Match): void {
  const sign = IS_LOWERING.test(groups["verb"] ?? "") ? -1 : 1;
  const factor = 1 + (sign * Number(groups["percent"])) / 100;
  adjustBudget(draft, (amount) => amount * factor, null);
}

function replaceBudget(draft: Draft, found: Budget): void {
  const { reading, travellers } = draft;
  const currency = found.currency ?? reading.budget?.currency ?? null;
  const terms = budgetTerms({ ...found, currency }, travellers);
  settle(draft, "Budget");
  reading.budget = terms.budget;
  reading.dailyBudget = terms.dailyBudget;
  reading.assumptions.push(...terms.assumptions);
}

/** What a sum adds to the budget or takes from it, or null if it is the new budget. */
function changeIn(text: string, found: Budget): number | null {
  const [before, after] = [textBefore(text, found), textAfter(text, found)];
  if (LOWERED_BY.test(before) || /^ (?:less|cheaper|lower)\b/i.test(after)) return -found.amount;
  return RAISED_BY.test(before) || /^ more\b/i.test(after) ? found.amount : null;
}

export function editBudget(draft: Draft, text: string, found: Budget | null): void {
  const [percent] = findAll(text, BY_PERCENT);
  const [lifted] = findAll(text, NO_LIMIT);
  if (percent) {
    scaleBudget(draft, percent);
    draft.understood.push(percent);
  } else if (found) {
    const change = changeIn(text, found);
    if (change === null) replaceBudget(draft, found);
    else adjustBudget(draft, (amount) => amount + change, found.currency);
    draft.understood.push(found);
  } else if (lifted) {
    draft.reading.budget = null;
    settle(draft, "Budget");
    draft.understood.push(lifted);
  }
}
