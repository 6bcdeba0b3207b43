import type { Plan } from "@tripmate/contracts";
import { formatMoney } from "../money.ts";
import { wordingFor } from "./labels.ts";
import { oneLine } from "./text.ts";

const MAX_SUMMARY_CHARACTERS = 600;

/** One paragraph of plain text, which whoever shows it must escape for their own format. */
export function summarizePlan(plan: Plan): string {
  const { label } = wordingFor(plan.language);
  const [opening = ""] = plan.summary.split("\n\n");
  const cut = opening.length > MAX_SUMMARY_CHARACTERS;
  const parts = [
    `${plan.title}${plan.amended ? ` (${label("amended")})` : ""}.`,
    cut ? `${opening.slice(0, MAX_SUMMARY_CHARACTERS).replace(/\p{Cs}$/u, "")}…` : opening,
  ];
  if (plan.budget) {
    const { total, currency } = plan.budget;
    parts.push(`${label("total")} (${label("estimate")}): ${formatMoney(total, currency)}.`);
  }
  const failures = plan.checks.filter((check) => !check.passed);
  if (failures.length > 0) {
    const details = failures.map(({ name, detail }) => `${name} (${detail})`);
    parts.push(`${label("failedChecks")}: ${details.join("; ")}.`);
  }
  return oneLine(parts.join(" "));
}
