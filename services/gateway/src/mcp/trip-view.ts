// A run as a model is shown it. It has no signed link, which would let any key's agent decide.
import { Action, Approval, RunStatus, type Run } from "@tripmate/contracts";
import { describeActor } from "@tripmate/contracts/actor-wording";
import { renderMarkdown } from "@tripmate/travel/render/markdown";
import { z } from "zod";

export const TripSummary = z.object({
  run_id: z.string(),
  status: RunStatus,
  request: z.string().nullable(),
  next: z.string().describe("What happened, or what can be done now"),
  question: z
    .object({ number: z.int(), text: z.string(), options: z.array(z.string()) })
    .nullable(),
  approval: Approval.pick({ id: true, summary: true, notice: true, failed_checks: true })
    .extend({ allowed_actions: z.array(Action) })
    .nullable()
    .describe("Null unless the draft awaits a decision"),
  decided_by: z.string().nullable().describe("Who last decided, and how their name is known"),
  cancelled_by: z.string().nullable(),
  console_url: z.string().describe("Where a person with a key sees the run"),
});

export const TripView = TripSummary.extend({
  plan: z.string().nullable().describe("Markdown"),
  plan_is_final: z.boolean(),
});

function nextFor({ status, final_response, error }: Run): string {
  switch (status) {
    case "queued":
    case "running":
      return "Planning is under way. Call get_trip to wait for it.";
    case "awaiting_input":
      return "Put the question to the user, then call answer_question.";
    case "awaiting_approval":
      return "The draft awaits an approver's decision. get_trip has the final plan after that.";
    case "completed":
      return "The plan is approved and final. Nothing has been booked.";
    case "blocked":
      return `The request was refused. ${final_response ?? ""}`;
    case "failed":
      return `Planning failed. ${error?.message ?? ""}`;
    default:
      return `The run has ended as ${status}, with no final plan.`;
  }
}

export function summarizeTrip(run: Run, publicUrl: string): z.infer<typeof TripSummary> {
  // Parsing drops every field that is not named above.
  return TripSummary.parse({
    run_id: run.id,
    status: run.status,
    request: run.query,
    next: nextFor(run),
    question: run.question,
    approval: run.status === "awaiting_approval" ? run.approval : null,
    decided_by: run.decision && describeActor(run.decision),
    cancelled_by: run.cancellation && describeActor(run.cancellation),
    console_url: `${publicUrl}/#/runs/${run.id}`,
  });
}

export function viewTrip(run: Run, publicUrl: string): z.infer<typeof TripView> {
  const hasPlan = run.status === "awaiting_approval" || run.status === "completed";
  return {
    ...summarizeTrip(run, publicUrl),
    plan: hasPlan && run.plan ? renderMarkdown(run.plan) : null,
    plan_is_final: run.status === "completed",
  };
}
