import type { Money, Plan, Preview, TripState } from "@tripmate/contracts";
import { hashJson } from "@tripmate/platform";
import { isByHand } from "@tripmate/travel/edits/in-force";
import { roundMoney } from "@tripmate/travel/money";
import { spendOf } from "@tripmate/travel/spend";
import { nextStage } from "@tripmate/travel/stages";

/** A supplier that is asked again may change these for the same offer at the same price. */
const OF_ONE_SEARCH = ["seen_at", "option_id", "url"];

/** Alternatives are left out too, since nobody is committed to them. */
export function previewHashOf(plan: Plan): string {
  const isBinding = (key: string) => !OF_ONE_SEARCH.includes(key) && key !== "alternatives";
  const json = JSON.stringify(plan, (key, value: unknown) => (isBinding(key) ? value : undefined));
  return hashJson(JSON.parse(json));
}

export function changedSincePreview({ decision }: TripState, plan: Plan): string[] {
  const seen = decision?.preview_hash;
  return seen && seen !== previewHashOf(plan)
    ? ["It is not the plan that was previewed, as when a supplier's offers have changed since."]
    : [];
}

function differenceOf(was: Money | undefined, now: Money | undefined): Money | null {
  if (!was || was.currency !== now?.currency) return null;
  return { ...now, amount: roundMoney(now.amount - was.amount, now.currency) };
}

/** Says what the final agent's `update` would do to the run. */
export function previewOf(state: TripState, draft: Plan, update: Partial<TripState>): Preview {
  const { request, decision, notice, final_response, stages_passed } = { ...state, ...update };
  const plan = update.plan ?? draft;
  const outcomes = update.plan?.requirements?.filter(isByHand) ?? [];
  const goesOn = final_response === null ? "next_stage" : "delivered";
  return {
    outcome: notice === null ? goesOn : "comes_back",
    notice,
    next_stage: nextStage(request.policy, plan, stages_passed ?? [])?.name ?? null,
    plan: update.plan ?? null,
    total: spendOf(plan) ?? null,
    difference: differenceOf(spendOf(draft), spendOf(plan)),
    failed_checks: plan.checks.filter(({ passed }) => !passed).map(({ name }) => name),
    edits: (decision?.edits_in_words ?? []).flatMap(
      (words) => outcomes.findLast(({ quote }) => quote === words) ?? [],
    ),
    preview_hash: update.plan ? previewHashOf(update.plan) : null,
  };
}
