// Which approvals a policy asks for a plan.
import { WITHIN_POLICY, type Plan, type Stage, type TravelPolicy } from "@tripmate/contracts";

type Priced = Pick<Plan, "kind" | "policy">;

/** An answer spends nothing. A trip of unknown cost could cost anything. */
export function totalUnderPolicy({ kind, policy }: Priced): number {
  return kind === "answer" ? 0 : (policy?.total?.amount ?? Infinity);
}

/** In the order in which they decide. A total that leaves something out rules no stage out. */
export function stagesFor(policy: TravelPolicy | undefined, plan: Priced): Stage[] {
  const isPartial = plan.kind !== "answer" && !plan.policy?.fully_costed;
  const total = isPartial ? Infinity : totalUnderPolicy(plan);
  return (policy?.stages ?? []).filter(({ above }) => above === undefined || total > above);
}

export function nextStage(
  policy: TravelPolicy | undefined,
  plan: Priced,
  passed: readonly string[],
): Stage | undefined {
  return stagesFor(policy, plan).find(({ name }) => !passed.includes(name));
}

export const breachesPolicy = ({ checks }: Pick<Plan, "checks">) =>
  checks.some(({ name, passed }) => name === WITHIN_POLICY && !passed);

export function approvesItself(policy: TravelPolicy | undefined, plan: Plan): boolean {
  const figure = policy?.auto_approve_up_to;
  if (figure === undefined || plan.kind === "answer" || !plan.policy?.fully_costed) return false;
  return plan.checks.every(({ passed }) => passed) && totalUnderPolicy(plan) <= figure;
}
