import type { TravelStyle } from "@tripmate/contracts";
import type { Constraint } from "yalps";
import type { Variable } from "./program.ts";

/** One way to fill a leg, a stop's nights or a meal. */
export interface Option extends Variable {
  /** What it adds to the total, in the plan's currency. Only an estimate depends on the style. */
  costIn: (style: TravelStyle) => number;
  /** How much worse than the ideal it is for the style asked for, as a sum in US dollars. */
  regret: number;
  /** How far it goes against what must hold, from `BREACH`. Less of this comes before any price. */
  breach: number;
  /** The nights that it books. */
  nights?: number;
}

export const BREACH = {
  /** Something that matters is not known of it, such as its price. */
  unknown: 1,
  /** An estimate is used although a supplier had offers. */
  passedOver: 50,
  /** It breaks a rule of the policy, which gives way to the request. */
  policy: 60,
  /** It breaks a requirement. By how much is added, so that the nearest one wins. */
  broken: 100,
  /** It breaks a rule of the policy, when that is put before the request. */
  prevailingPolicy: 2000,
};

/** The regret of changing what an approver has seen, which only a requirement can outweigh. */
export const CHANGE_REGRET = 20_000;

export type Constraints = Map<string, Constraint>;

export const NO_COST = () => 0;

/** A variable that only keeps count, or that lets a constraint give way for a breach. */
export function bookkeeping(terms: Option["terms"], breach = 0): Option {
  return { terms, breach, regret: 0, costIn: NO_COST };
}

/** A budget traveller wants the cheapest, and others what is usual for their style. */
export function priceRegret(price: number, usual: number, style: TravelStyle): number {
  const [over, under] = [Math.max(0, price - usual), Math.max(0, usual - price)];
  return { budget: price, "mid-range": over + under / 2, luxury: over / 10 + under }[style];
}
