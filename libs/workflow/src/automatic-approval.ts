import type { TripState } from "@tripmate/contracts";
import { resumeRun, type Change } from "@tripmate/engine";
import { approvesItself, stagesFor } from "@tripmate/travel/stages";
import { editApproval } from "./approval-changes.ts";
import { tripGraph } from "./graph.ts";
import { iso } from "./iso.ts";
import type { SignedDecision, TripMeta } from "./meta.ts";

const BY_POLICY: SignedDecision = {
  action: "approve",
  feedback: null,
  actor: "policy",
  via: "policy",
  keyId: null,
};

const ASKING_EVENTS = ["run.awaiting_approval", "approval.requested"];

/**
 * Turns a change that parks a draft into one that approves it, if the policy does. Nobody is asked,
 * since the run never shows as parked. A draft that follows a person's feedback goes back to people.
 */
export function approveByPolicy(parking: Change<TripMeta>, state: TripState): Change<TripMeta> {
  const { run } = parking;
  const { approvals, options } = run.meta;
  const { plan, request } = state;
  const isOpenToIt = approvals.length === 1 && options.allowed_actions.includes("approve");
  if (!isOpenToIt || !plan || !approvesItself(request.policy, plan)) return parking;

  const now = run.readyAt;
  const { action, actor, feedback } = BY_POLICY;
  const answer = {
    decision: { action, actor, feedback, at: iso(now) },
    stages_passed: stagesFor(request.policy, plan).map(({ name }) => name),
  };
  const resumed = resumeRun({ run, state: () => state }, { graph: tripGraph, answer }, { now });
  const unasked = { stage: undefined, approvers: [], notice: null };
  const closed = { ...unasked, status: "approved", closedAt: now, verdict: BY_POLICY } as const;
  const decided = editApproval({ run: resumed.run, events: [] }, closed, {
    type: "approval.decided",
    at: now,
  });
  const earlier = parking.events.filter(({ type }) => !ASKING_EVENTS.includes(type));
  return { ...parking, run: decided.run, events: [...earlier, ...decided.events] };
}
