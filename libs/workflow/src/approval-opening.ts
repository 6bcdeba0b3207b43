// Opens a run's next approval, for a new draft or for the next stage of the same one. Pure.
import { MANAGER, type Stage, type TripState } from "@tripmate/contracts";
import type { Change } from "@tripmate/engine";
import { hashJson } from "@tripmate/platform";
import { summarizePlan } from "@tripmate/travel/render/summary";
import { spendOf } from "@tripmate/travel/spend";
import { nextStage, stagesFor } from "@tripmate/travel/stages";
import { withApprovals } from "./approval-changes.ts";
import { mayNotApprove } from "./approval-terms.ts";
import type { ApprovalRecord, TripMeta } from "./meta.ts";

type TripChange = Change<TripMeta>;
type Draft = Pick<ApprovalRecord, "draftHash" | "summary" | "failedChecks" | "total">;

const NO_APPROVER =
  "This stage has no approver, other than whoever asked for the trip. An admin can decide or reassign it.";

/** Whoever an admin last gave the stage to stays in charge of it for later drafts. */
function approversAt(stage: Stage | undefined, meta: TripMeta) {
  const { approvals, requester } = meta;
  const earlier = approvals.filter((approval) => approval.stage?.name === stage?.name);
  const reassigned = earlier.flatMap(({ reassignments = [] }) => reassignments).at(-1);
  if (reassigned || !stage) return reassigned?.approvers;
  const named = stage.approvers === MANAGER ? [requester?.manager ?? []].flat() : stage.approvers;
  return named.filter((name) => !mayNotApprove(meta, name));
}

/** An amendment that comes back with no stage owed goes to the stage that made it. */
function stageToAsk({ request, plan, decision, stages_passed = [] }: TripState, meta: TripMeta) {
  const amending = decision?.action === "amend" ? meta.approvals.at(-1)?.stage?.name : undefined;
  const owed = plan ? nextStage(request.policy, plan, stages_passed) : undefined;
  return owed ?? request.policy?.stages?.find(({ name }) => name === amending);
}

function open(change: TripChange, state: TripState, draft: Draft, at: number): TripChange {
  const { request, plan, notice, stages_passed: passed = [] } = state;
  const { meta } = change.run;
  const stage = stageToAsk(state, meta);
  const approvers = approversAt(stage, meta);
  const notices = [notice, approvers?.length === 0 && NO_APPROVER].filter(Boolean);
  const approval: ApprovalRecord = {
    revision: meta.approvals.length + 1,
    status: "pending",
    ...draft,
    notice: notices.join(" ") || null,
    createdAt: at,
    ...(approvers && { approvers }),
  };
  if (plan && stage) {
    const needed = [...new Set([...stagesFor(request.policy, plan), stage])].map(
      ({ name }) => name,
    );
    approval.stage = { name: stage.name, needed, passed, timeoutSeconds: stage.timeout_seconds };
  }
  const requested = { type: "approval.requested", at, data: { revision: approval.revision } };
  const announced = { ...change, events: [...change.events, requested] };
  return withApprovals(announced, [...meta.approvals, approval]);
}

/** For a change that parks the run. */
export function openApproval(change: TripChange, state: TripState): TripChange {
  const { plan } = state;
  if (!plan) throw new Error("A run cannot park without a draft");
  const draft = {
    draftHash: hashJson(plan),
    summary: summarizePlan(plan),
    failedChecks: plan.checks.filter(({ passed }) => !passed).map(({ name }) => name),
    total: spendOf(plan),
  };
  return open(change, state, draft, change.run.readyAt);
}

/** The stages that have passed a draft once this approval's has. */
export const passedWith = ({ stage }: ApprovalRecord) =>
  stage ? [...stage.passed, stage.name] : [];

/** For a change that closes `approved`. The run stays parked, with the same draft. */
export function openNextStage(
  change: TripChange,
  state: TripState,
  approved: ApprovalRecord,
  at: number,
): TripChange {
  const { draftHash, summary, failedChecks, total } = approved;
  const passedOn = { ...state, notice: null, stages_passed: passedWith(approved) };
  return open(change, passedOn, { draftHash, summary, failedChecks, total }, at);
}
