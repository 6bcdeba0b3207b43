// What an event still has to tell people, given what its run has done since. Pure.
import { ENDINGS, type Ending, type RunEvent } from "@tripmate/engine";
import {
  deadlineOf,
  openQuestionOf,
  type ApprovalRecord,
  type QuestionRecord,
  type TripRun,
} from "@tripmate/workflow";

const ASKINGS = ["requested", "reminded", "escalated", "reassigned"] as const;
export type Asking = (typeof ASKINGS)[number];

export type News =
  | { kind: "asking"; asking: Asking; approval: ApprovalRecord; at: number }
  | { kind: "decision"; approval: ApprovalRecord }
  | { kind: "question"; question: QuestionRecord }
  | { kind: "ending"; ending: Ending };

function approvalNews({ meta }: TripRun, { type, at, data }: RunEvent, now: number): News | null {
  const approval = meta.approvals.find(({ revision }) => revision === data?.["revision"]);
  if (!approval) return null;
  const asking = ASKINGS.find((name) => type === `approval.${name}`);
  if (!asking) return { kind: "decision", approval };
  const isOpen = approval.status === "pending" && now < deadlineOf(meta.options, approval);
  const hasSameApprovers = (approval.reassignments?.length ?? 0) === (data?.["reassigned"] ?? 0);
  return isOpen && hasSameApprovers ? { kind: "asking", asking, approval, at } : null;
}

/** Null once it is out of date: what it asks for is settled, or a failed run has been retried. */
export function newsOf(run: TripRun, event: RunEvent, now: number): News | null {
  if (event.type.startsWith("approval.")) return approvalNews(run, event, now);
  if (event.type === "run.awaiting_input") {
    const question = openQuestionOf(run);
    if (!question || question.number !== event.data?.["question"]) return null;
    return { kind: "question", question };
  }
  const ending = ENDINGS.find((name) => name === run.status && event.type === `run.${name}`);
  return ending ? { kind: "ending", ending } : null;
}
