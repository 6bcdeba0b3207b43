// An amendment is delivered unseen, so it must hold nothing that its approver would not expect.
import type { Brief, Plan, RequirementOutcome } from "@tripmate/contracts";
import { nightlyCost } from "@tripmate/travel/costs";
import { withoutPolicy } from "@tripmate/travel/requirements";

interface Briefed {
  plan: Plan;
  brief: Brief;
}

const fallsShort = ({ status }: RequirementOutcome) => status === "unmet" || status === "unread";

/** The cost as a multiple of its limit, which compares across currencies. Zero with no limit. */
function shareOfLimit({ plan: { budget }, brief }: Briefed): number {
  const limit = brief.nightly_limit ?? brief.budget_limit;
  if (!budget || limit === null) return 0;
  return (brief.nightly_limit ? nightlyCost(brief, budget) : budget.total) / limit;
}

function excessOf({ plan: { budget } }: Briefed): number {
  return budget && budget.limit !== null ? budget.total - budget.limit : 0;
}

function isFurtherOver(draft: Briefed, amended: Briefed): boolean {
  const comparable = draft.plan.budget?.currency === amended.plan.budget?.currency;
  return (
    shareOfLimit(amended) > shareOfLimit(draft) ||
    (comparable && excessOf(amended) > excessOf(draft))
  );
}

/**
 * The approver has seen what the draft fails. They have not seen a new failure, a larger overrun,
 * or what became of the parts of their feedback, whose words are `quotes`.
 */
export function reasonsToLookAgain(
  draft: Briefed,
  amended: Briefed,
  quotes: readonly string[],
): string[] {
  const failedBefore = draft.plan.checks.filter(({ passed }) => !passed).map(({ name }) => name);
  const isNew = (name: string) =>
    !failedBefore.includes(name) || (name === "within_budget" && isFurtherOver(draft, amended));
  const checks = amended.plan.checks.filter(
    ({ name, passed }) => !passed && name !== "request_met" && isNew(name),
  );

  // A draft stored in format 1 lists no requirements, and shows an overrun only as a failed check.
  const seen = (draft.plan.requirements ?? []).filter(fallsShort);
  const isOwn = ({ source, quote }: RequirementOutcome) =>
    (source === "feedback" || source === "edit") && quotes.includes(quote);
  // A booking that is moved again needs another change than the one that was seen.
  const isSame = (old: RequirementOutcome, one: RequirementOutcome) =>
    old.kind === one.kind &&
    old.quote === one.quote &&
    (one.kind !== "booked" || old.detail === one.detail);
  const wasSeen = (one: RequirementOutcome) =>
    one.kind === "budget" || seen.some((old) => isSame(old, one));
  const shortfalls = withoutPolicy(amended.plan.requirements ?? []).filter(
    (one) =>
      fallsShort(one) &&
      (isOwn(one) || !wasSeen(one)) &&
      !checks.some(({ detail }) => detail === one.detail),
  );
  const headingOf = (one: RequirementOutcome) => {
    if (!isOwn(one)) return "No longer met";
    // A new limit is in force even where the plan is over it.
    return one.kind === "budget" ? "Not met" : "Not applied";
  };
  return [
    ...shortfalls.map((one) => `${headingOf(one)}: "${one.quote}". ${one.detail}`),
    ...checks.map(({ detail }) => detail),
  ];
}
