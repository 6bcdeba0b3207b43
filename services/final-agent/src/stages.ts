// Whether a plan has had the approvals that it needs, and what an amendment does to them.
import type { Money, Plan, TripState } from "@tripmate/contracts";
import { formatMoney } from "@tripmate/travel/money";
import { renderMarkdown } from "@tripmate/travel/render/markdown";
import { spendOf } from "@tripmate/travel/spend";
import { breachesPolicy, nextStage, totalUnderPolicy } from "@tripmate/travel/stages";

const written = (total: Money | null | undefined) =>
  total ? formatMoney(total.amount, total.currency) : "an unknown sum";

const describeRise = (from: Money | null | undefined, to: Money | null | undefined) =>
  `It takes the total from ${written(from)} to ${written(to)}`;

/** Why the policy's stages must start again, or null if those that have passed still stand. */
function reasonToStartAgain(draft: Plan, amended: Plan): string | null {
  const total = totalUnderPolicy(amended);
  // A total that has come to leave something out says nothing of the real one.
  const isLessKnown = draft.policy?.fully_costed && !amended.policy?.fully_costed;
  if (total > totalUnderPolicy(draft) || total === Infinity) {
    return `${describeRise(draft.policy?.total, amended.policy?.total)}.`;
  }
  if (breachesPolicy(amended)) return "It is outside the travel policy.";
  return isLessKnown ? "Its total now leaves out a journey or a stay." : null;
}

/** Totals in two currencies, or with one unknown, cannot be shown to be within the tolerance. */
function riseBeyondTolerance(
  { amend_tolerance: tolerance }: TripState["request"],
  draft: Plan,
  amended: Plan,
): string | null {
  const [from, to] = [spendOf(draft), spendOf(amended)];
  if (tolerance === undefined || (!from && !to)) return null;
  const isComparable = from && to && from.currency === to.currency;
  if (isComparable && to.amount <= from.amount * (1 + tolerance)) return null;
  const share = tolerance.toLocaleString("en", { style: "percent", maximumFractionDigits: 2 });
  return `${describeRise(from, to)}, and only a rise of ${share} is delivered unseen.`;
}

/** The only way to a final plan. Without one, the run parks for the stage that is owed. */
export function deliverIfApproved({ request, stages_passed = [] }: TripState, plan: Plan) {
  const isOwed = nextStage(request.policy, plan, stages_passed) !== undefined;
  return { final_response: isOwed ? null : renderMarkdown(plan) };
}

/** The amender's own stage is asked again, and those before it stand. */
export function askAgain({ stages_passed = [] }: TripState, notice: string): Partial<TripState> {
  return { notice, ...(stages_passed.length > 0 && { stages_passed: stages_passed.slice(0, -1) }) };
}

/** An amendment counts as its stage's approval, unless there are `reasons` or it raises the total. */
export function afterAmendment(
  state: TripState,
  draft: Plan,
  amended: Plan,
  reasons: readonly string[],
): Partial<TripState> {
  const { request } = state;
  const rise = request.policy
    ? reasonToStartAgain(draft, amended)
    : riseBeyondTolerance(request, draft, amended);
  if (!rise && reasons.length === 0) return deliverIfApproved(state, amended);
  const notice = ["The amended plan needs another look.", rise ?? [], reasons].flat().join(" ");
  return rise ? { notice, stages_passed: [] } : askAgain(state, notice);
}
