// What a notice says about a plan.
import type { Money, Plan } from "@tripmate/contracts";
import { formatMoney } from "@tripmate/travel/money";
import { failuresBesideShortfalls, shortfallsOf } from "@tripmate/travel/render/requirements";
import { OSM_CREDIT, sourcesOf, usesOsm } from "@tripmate/travel/render/sources";
import { isEstimated, leftOutOf } from "@tripmate/travel/render/totals";
import { spendOf } from "@tripmate/travel/spend";
import type { Notice } from "./notice.ts";

export const inWords = ({ amount, currency }: Money) => formatMoney(amount, currency);

function costsOf(plan: Plan): Notice["facts"] {
  const total = spendOf(plan);
  if (!plan.budget || !total) return [];
  const value = inWords(total) + (isEstimated(plan.budget) ? " (estimate)" : "");
  const leftOut = leftOutOf(plan.budget);
  return [
    { label: "Total", value },
    ...(leftOut ? [{ label: "Not included", value: leftOut }] : []),
  ];
}

function problemsOf(plan: Plan): string[] {
  const shortfalls = shortfallsOf(plan).map(({ quote, detail }) => `“${quote}”: ${detail}`);
  return [...failuresBesideShortfalls(plan).map(({ detail }) => detail), ...shortfalls];
}

export function partsOf(plan: Plan) {
  const [summary = ""] = plan.summary.split("\n\n");
  const owesCredit = sourcesOf(plan).some((source) => usesOsm({ source }));
  return {
    summary,
    costs: costsOf(plan),
    problems: { heading: "What is wrong", items: problemsOf(plan), isWarning: true },
    credits: owesCredit ? [OSM_CREDIT.text] : [],
  };
}
