import type { Money, Plan } from "@tripmate/contracts";

/** What approving a plan commits to. Words that keep a cost out of the budget do not lower it. */
export function spendOf({ budget }: Pick<Plan, "budget">): Money | undefined {
  if (!budget) return undefined;
  return { amount: budget.whole_total ?? budget.total, currency: budget.currency };
}
