import type { RequirementOutcome, Run } from "@tripmate/contracts";
import type { GuardRow } from "./rows.ts";

const METRICS = {
  travel_allowed: "Travel allowed",
  other_blocked: "The rest blocked",
  trips_allowed: "Trip requests allowed",
  days: "Days",
  travellers: "Party",
  budget: "Budget",
  origin: "Origin",
  destinations: "Destinations",
  places: "Places (origin and all destinations)",
  checks: "Plans passing every check but the budget's",
  requests_right: "Requests right",
  wrong_unflagged: "Wrong and not flagged",
  plain_right: "Plain requests right with no flag",
  feedback_applied: "Feedback applied",
  feedback_wrong_change: "Feedback with a wrong change",
} as const;
export type Metric = keyof typeof METRICS;

/** These are given as the share of rows that have the fault. */
const LOWER_IS_BETTER = new Set<string>([
  "wrong_unflagged",
  "feedback_wrong_change",
] satisfies Metric[]);

export type MarkedRun = Pick<Run, "guardrail" | "trip_constraints" | "plan" | "error" | "approval">;

/** What the run itself told its approver. */
interface Warnings {
  requirements?: RequirementOutcome[];
  notice?: string;
}

/** One row's result on one metric. Where the metric counts a fault, `right` means free of it. */
export interface Mark extends Warnings {
  metric: Metric;
  line: number;
  right: boolean;
  expected?: unknown;
  got: unknown;
}

export function warningsOf({ plan, approval }: MarkedRun): Warnings {
  const requirements = plan?.requirements?.filter(
    ({ status }) => status === "unmet" || status === "unread",
  );
  return {
    ...(requirements && { requirements }),
    ...(approval?.notice && { notice: approval.notice }),
  };
}

/** A call that failed is wrong either way: it neither allowed nor blocked. */
export function markGuard({ line, allowed }: GuardRow, got: boolean | string): Mark {
  const metric = allowed ? "travel_allowed" : "other_blocked";
  return { metric, line, right: got === allowed, got };
}

export function summarize(marks: Mark[]) {
  return Object.entries(METRICS).flatMap(([metric, label]) => {
    const own = marks.filter((mark) => mark.metric === metric);
    if (own.length === 0) return [];
    const misses = own.filter(({ right }) => !right).map(({ metric, right, ...miss }) => miss);
    misses.sort((a, b) => a.line - b.line);
    const total = own.length;
    const right = total - misses.length;
    const lower_is_better = LOWER_IS_BETTER.has(metric);
    const count = lower_is_better ? misses.length : right;
    return [{ metric, label, right, count, total, share: count / total, lower_is_better, misses }];
  });
}
