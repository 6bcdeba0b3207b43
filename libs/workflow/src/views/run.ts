import { isDeepStrictEqual } from "node:util";
import type { Run, RunStep, TripState } from "@tripmate/contracts";
import { totalUsage, UNREADABLE, viewUsage, type Step } from "@tripmate/engine";
import { renderMarkdown } from "@tripmate/travel/render/markdown";
import { inPlainWords } from "@tripmate/travel/render/old-words";
import { iso } from "../iso.ts";
import type { TripRun, TripSnapshot } from "../meta.ts";
import { openQuestionOf } from "../questions.ts";
import { readableStateOf } from "../readable-state.ts";
import { attributionOf } from "../signature.ts";
import { decisionOf, viewApprovalWithPermission } from "./approval.ts";
import type { Viewer } from "./links.ts";
import { viewQuestion } from "./question.ts";

function viewStep(step: Step): RunStep {
  return {
    name: step.node,
    status: step.status,
    attempts: step.attempts,
    model: step.usage?.model ?? null,
    started_at: iso(step.startedAt),
    ended_at: step.endedAt === undefined ? null : iso(step.endedAt),
    usage: viewUsage(step.usage),
    error: step.error ?? null,
  };
}

export function cancellationOf({ meta, readyAt }: TripRun): Run["cancellation"] {
  return meta.cancelledBy ? { ...attributionOf(meta.cancelledBy), at: iso(readyAt) } : null;
}

/** What an earlier version delivered is written again if it has inner words, and else stands. */
function finalResponseOf({ plan, final_response }: TripState): string | null {
  if (!plan || final_response === null) return final_response;
  const namesACheck = plan.checks.some(
    ({ name, passed }) => !passed && final_response.includes(`- **${name}:**`),
  );
  const isPlain = !namesACheck && isDeepStrictEqual(inPlainWords(plan), plan);
  return isPlain ? final_response : renderMarkdown(plan);
}

export function viewRun(snapshot: TripSnapshot, viewer: Viewer): Run {
  const { run } = snapshot;
  const { state, isWhole } = readableStateOf(snapshot);
  const approval = run.meta.approvals.at(-1);
  const question = openQuestionOf(run);
  const decided = run.meta.approvals.map(decisionOf).findLast((decision) => decision !== null);
  return {
    id: run.id,
    query: state.request.query,
    external_id: run.meta.externalId,
    requester: run.meta.requester ?? null,
    policy_version: run.meta.policyVersion ?? null,
    metadata: run.meta.metadata,
    created_at: iso(run.createdAt),
    updated_at: iso(run.updatedAt),
    expires_at: run.expiresAt === null ? null : iso(run.expiresAt),
    status: run.status,
    planner: state.planner,
    guardrail: state.guardrail,
    agents: state.agents,
    selected_agents: state.selected_agents,
    supervisor_reasoning: state.supervisor_reasoning,
    trip_constraints: state.trip_constraints,
    steps: run.steps.map(viewStep),
    question: question ? viewQuestion(run, question) : null,
    plan: state.plan,
    approval: approval ? viewApprovalWithPermission(snapshot, approval, viewer) : null,
    decision: decided ?? null,
    cancellation: cancellationOf(run),
    final_response: finalResponseOf(state),
    usage: viewUsage(totalUsage(run)),
    error: isWhole ? run.error : { ...UNREADABLE, step: run.node },
  };
}
