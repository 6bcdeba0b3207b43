// What a notice says about a plan.
import type { Plan } from "@tripmate/contracts";
import { inMoney } from "@tripmate/travel/render/measures";
import { whatIsWrong } from "@tripmate/travel/render/requirements";
import { OSM_CREDIT, sourcesOf, usesOsm } from "@tripmate/travel/render/sources";
import { isEstimated, leftOutOf } from "@tripmate/travel/render/totals";
import { spendOf } from "@tripmate/travel/spend";
import type { Notice } from "./notice.ts";

function costsOf(plan: Plan): Notice["facts"] {
  const total = spendOf(plan);
  if (!plan.budget || !total) return [];
  const value = inMoney(total) + (isEstimated(plan.budget) ? " (estimate)" : "");
  const leftOut = leftOutOf(plan.budget);
  return [
    { label: "Total", value },
    ...(leftOut ? [{ label: "Not included", value: leftOut }] : []),
  ];
}

export function partsOf(plan: Plan) {
  const [summary = ""] = plan.summary.split("\n\n");
  const owesCredit = sourcesOf(plan).some((source) => usesOsm({ source }));
  return {
    summary,
    costs: costsOf(plan),
    problems: { heading: "What is wrong", items: whatIsWrong(plan), isWarning: true },
    credits: owesCredit ? [OSM_CREDIT.text] : [],
  };
}
