import { TravelStyle } from "@tripmate/contracts";
import { roundMoney } from "@tripmate/travel/money";
import type { Budget } from "@tripmate/travel/parse/budget";
import { findAll, pattern, textAfter, textBefore } from "@tripmate/travel/parse/text";
import { budgetTerms } from "../reading/figures.ts";
import { findStyle } from "../reading/tastes.ts";
import { settle, type Draft } from "./draft.ts";

const LOWERS = String.raw`\b(?:lower|reduce|cut|decrease|drop|trim)\b`;
const LOWERED_BY = pattern`${LOWERS}[^.,;]* by $`;
const RAISED_BY = pattern`\b(?:raise|increase|up|bump|extend)\b[^.,;]* by $|\b(?:add|another|extra) $`;
const BY_PERCENT = pattern`\b(?<verb>\w+) (?:the |our |my )?budget by (?<percent>\d{1,3}) ?(?:%|percent)`;
const NO_LIMIT = pattern`\b(?:no|remove the|drop the|forget the|unlimited) budget\b(?! hotel| airline)|\bmoney is no object\b`;
const CHEAPER = pattern`\b(?:cheaper|(?:less|too) (?:expensive|costly|pricey)|more affordable|save (?:some )?money|over budget)\b|${LOWERS} (?:the )?(?:costs?|prices?|total)\b`;
const DEARER = pattern`\b(?:upgrade|more (?:luxurious|upscale|comfortable)|(?:nicer|better|fancier) (?:hotels?|stays?|rooms?))\b`;

function adjustBudget(
  draft: Draft,
  adjust: (amount: number) => number,
  currency: string | null,
): void {
  const { budget } = draft.reading;
  const amount = budget && roundMoney(adjust(budget.amount), draft.brief.currency);
  if (!budget || amount === null)
    draft.problems.push("The trip has no budget to adjust. Give an amount.");
  else if (currency && currency !== draft.brief.currency) {
    draft.problems.push(
      `The budget is in ${draft.brief.currency}. Give the change in that, or a new total.`,
    );
  } else if (amount <= 0) draft.problems.push("That would leave no budget.");
  else budget.amount = amount;
}

export function editBudget(draft: Draft, text: string, found: Budget | null): void {
  const [percent] = findAll(text, BY_PERCENT);
  const [lifted] = findAll(text, NO_LIMIT);
  if (percent) {
    const sign = pattern`${LOWERS}`.test(percent.groups["verb"] ?? "") ? -1 : 1;
    adjustBudget(
      draft,
      (amount) => amount * (1 + (sign * Number(percent.groups["percent"])) / 100),
      null,
    );
    draft.understood.push(percent);
  } else if (found) {
    const [before, after] = [textBefore(text, found), textAfter(text, found)];
    const lowered = LOWERED_BY.test(before) || /^ (?:less|cheaper|lower)\b/i.test(after);
    if (lowered || RAISED_BY.test(before) || /^ more\b/i.test(after)) {
      adjustBudget(
        draft,
        (amount) => amount + (lowered ? -found.amount : found.amount),
        found.currency,
      );
    } else {
      const currency = found.currency ?? draft.reading.budget?.currency ?? null;
      const { budget, dailyBudget, assumptions } = budgetTerms(
        { ...found, currency },
        draft.travellers,
      );
      settle(draft, "Budget");
      Object.assign(draft.reading, { budget, dailyBudget });
      draft.reading.assumptions.push(...assumptions);
    }
    draft.understood.push(found);
  } else if (lifted) {
    draft.reading.budget = null;
    settle(draft, "Budget");
    draft.understood.push(lifted);
  }
}

/** "Cheaper" is one step down from the style in which the draft was costed. */
export function editStyle(draft: Draft, text: string): void {
  const [cheaper] = findAll(text, CHEAPER);
  const [step] = cheaper ? [cheaper] : findAll(text, DEARER);
  const named = findStyle(text);
  if (named && !(step && step.start <= named.start && step.end >= named.end)) {
    draft.reading.style = named.name;
    draft.understood.push(named, ...(step ? [step] : []));
    return;
  }
  if (!step) return;
  draft.understood.push(step);
  const current = draft.state.plan?.budget?.style ?? draft.brief.style;
  const next = TravelStyle.options[TravelStyle.options.indexOf(current) + (cheaper ? -1 : 1)];
  if (next) draft.reading.style = next;
  else if (cheaper)
    draft.problems.push(
      "The trip is already in the cheapest style. Fewer days or stops would cost less.",
    );
  else draft.problems.push("The trip is already in luxury style.");
}
