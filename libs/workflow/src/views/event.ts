import type { ApiEvent } from "@tripmate/contracts";
import type { NumberedEvent } from "@tripmate/engine";
import { eventIdOf } from "../ids.ts";
import { iso } from "../iso.ts";
import type { TripRun } from "../meta.ts";
import { viewApproval } from "./approval.ts";
import type { Viewer } from "./links.ts";
import { viewQuestion } from "./question.ts";
import { cancellationOf } from "./run.ts";

/** What was true of the approval when the event happened. */
function approvalData(run: TripRun, event: NumberedEvent, viewer: Viewer) {
  const record = run.meta.approvals.find(({ revision }) => revision === event.data?.["revision"]);
  if (!record) return {};
  const escalated = event.type === "approval.escalated" || (record.escalatedAt ?? 0) < event.at;
  const then = {
    ...record,
    escalatedAt: escalated ? record.escalatedAt : undefined,
    reassignments: record.reassignments?.slice(0, Number(event.data?.["reassigned"] ?? 0)),
  };
  const { id, status, decision, audit, ...fixed } = viewApproval(run, then, viewer);
  const about = { approval_id: id, revision: fixed.revision, draft_hash: fixed.draft_hash };
  if (event.type !== "approval.decided") return { ...about, ...fixed };
  return { ...about, stage: fixed.stage, total: fixed.total, ...decision };
}

/** Where the approving stood when something happened to the run. */
function standingAt({ meta }: TripRun, { type, at }: NumberedEvent) {
  const approval = meta.approvals.findLast(({ createdAt }) => createdAt <= at);
  const total = type === "run.completed" ? meta.finalTotal : approval?.total;
  return { stage: approval?.stage?.name ?? null, total: total ?? null };
}

/** The stored event has the question's number, and the view has the question in its place. */
function questionData(run: TripRun, event: NumberedEvent) {
  const record = run.meta.questions.find(({ number }) => number === event.data?.["question"]);
  return record ? { question: viewQuestion(run, record) } : {};
}

export function viewEvent(run: TripRun, event: NumberedEvent, viewer: Viewer): ApiEvent {
  const [subject, happening] = event.type.split(".");
  return {
    id: eventIdOf(run.id, event.number),
    type: event.type,
    timestamp: iso(event.at),
    data: {
      run_id: run.id,
      external_id: run.meta.externalId,
      ...event.data,
      ...(subject === "run" && { status: happening, ...standingAt(run, event) }),
      ...(event.type === "run.awaiting_input" && questionData(run, event)),
      ...(event.type === "run.cancelled" && { cancellation: cancellationOf(run) }),
      ...(subject === "approval" && approvalData(run, event, viewer)),
      ...(subject !== "step" && {
        requester: run.meta.requester ?? null,
        metadata: run.meta.metadata,
      }),
    },
  };
}
