// Holding a price against a policy's cap, for the planner and the check alike.
import type { Brief, Stay } from "@tripmate/contracts";
import { roundMoney } from "../money.ts";
import { roomsFor } from "../party.ts";
import { allOf } from "../requirements.ts";

/** A currency, and how much of it a US dollar buys. */
export interface Rate {
  currency: string;
  perUsd: number;
}

/** A price that went through two rates must not come back a cent over its cap. */
const CONVERTED_FIGURES = 4;

/** Null if there is no rate for it. */
export function inPolicyCurrency(amount: number, rate: Rate, { policy }: Brief): number | null {
  if (policy?.currency === rate.currency) return roundMoney(amount, rate.currency);
  if (!policy?.per_usd) return null;
  return roundMoney((amount / rate.perUsd) * policy.per_usd, policy.currency);
}

/** As `inPolicyCurrency`, for a price that is to be held against a cap. */
export function comparablePrice(amount: number, rate: Rate, brief: Brief): number | null {
  const price = inPolicyCurrency(amount, rate, brief);
  const isConverted = price !== null && brief.policy?.currency !== rate.currency;
  return isConverted ? Number(price.toPrecision(CONVERTED_FIGURES)) : price;
}

export function capAt(stop: string, kind: "room_cap" | "meal_cap", { requirements }: Brief) {
  return allOf(requirements, kind).find((cap) => cap.stop === stop)?.amount;
}

/** A whole home stands for as many rooms as the party would take. */
export function roomsIn({ units = 1, room_type }: Pick<Stay, "units" | "room_type">, brief: Brief) {
  return room_type === "entire" ? Math.max(units, roomsFor(brief)) : units;
}
