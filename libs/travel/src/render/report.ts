import type { TripFigures } from "@tripmate/contracts";
import { formatMoney } from "../money.ts";

const NONE = "–";
const UNITS = [
  ["days", 86_400],
  ["h", 3600],
  ["min", 60],
] as const;

function formatWait(seconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ["s", 1];
  return `${Math.round(seconds / length)} ${unit}`;
}

/** Rounded down, so that 100% means every trip. */
const formatShare = (share: number) => `${Math.floor(Math.round(share * 1e6) / 1e4)}%`;

/** A row of a report in words, for the terminal and the console alike. */
export function reportCells(figures: TripFigures) {
  const { mean_seconds_to_decide: wait, share_within_policy: share } = figures;
  const spend = figures.spend.map(({ amount, currency }) => formatMoney(amount, currency));
  return {
    trips: figures.trips.toLocaleString("en"),
    spend: spend.length > 0 ? spend : [NONE],
    co2e: `${figures.co2e_kg.toLocaleString("en")} kg`,
    timeToDecide: wait === null ? NONE : formatWait(wait),
    withinPolicy: share === null ? NONE : `${formatShare(share)} of ${figures.under_policy}`,
  };
}
