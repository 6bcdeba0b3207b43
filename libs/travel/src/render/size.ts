import type { Money, Plan } from "@tripmate/contracts";
import { formatMoney } from "../money.ts";
import { counted, joined } from "./text.ts";

/** "5 days · €1,240", for a row of a list. */
export function sizeOf({ days, total }: { days: number; total: Money | null }): string {
  const cost = total && formatMoney(total.amount, total.currency);
  return joined([days > 0 ? counted(days, "day") : null, cost]);
}

export function sizeOfPlan({ days, budget }: Plan): string {
  const total = budget && { amount: budget.total, currency: budget.currency };
  return sizeOf({ days: days.length, total });
}
