import { z } from "zod";
import { AgentLabel, AgentName } from "../agents.ts";
import { Plan } from "../plan.ts";
import type { TripInput } from "../trip-input.ts";
import { Guardrail, Planner, TripConstraints } from "../trip.ts";
import { ApprovalOptions } from "./approval-input.ts";
import { Approval, AttributedDecision } from "./approvals.ts";
import { Attribution } from "./attribution.ts";
import { AnswerRequest, RunQuestion } from "./questions.ts";
import { Requester } from "./requester.ts";
import {
  CallbackUrl,
  Idempotent,
  MAY,
  pageOf,
  prose,
  Resuming,
  text,
  Timestamp,
  Waiting,
  type Route,
} from "./route.ts";
import { RunStatus } from "./run-status.ts";
import { ListQuery } from "./search.ts";
import { TripDate, TripRequest } from "./trip-request.ts";

export const MAX_QUERY_LENGTH = 8000;
const MAX_METADATA_LENGTH = 4096;

function fitsMetadata(metadata: unknown): boolean {
  try {
    return JSON.stringify(metadata).length <= MAX_METADATA_LENGTH;
  } catch {
    // Nested too deeply to serialise.
    return false;
  }
}

const Metadata = z.record(z.string(), z.unknown());
const saysSomething = (trip: TripInput) => Object.values(trip).flat().some(Boolean);

export const RunRequest = z
  .strictObject({
    query: prose(MAX_QUERY_LENGTH).nullish(),
    trip: TripRequest.nullish(),
    agents: z.array(AgentName).max(20).nullish().describe("Overrides selection, never the guard"),
    clarify: z.boolean().nullish().describe("Lets the run park as `awaiting_input` to ask you"),
    approval: ApprovalOptions.nullish(),
    requester: Requester.nullish(),
    callback_url: CallbackUrl.nullish(),
    external_id: text(200).nullish(),
    metadata: Metadata.refine(
      fitsMetadata,
      `is over ${MAX_METADATA_LENGTH} characters of JSON`,
    ).nullish(),
    max_tokens: z.int().min(1).nullish().describe("Lowers the tenant's cap on this run's tokens"),
  })
  .refine(({ query, trip }) => query ?? (trip && saysSomething(trip)), {
    path: ["query"],
    error: "is required, unless trip is given",
  })
  .meta({
    id: "RunRequest",
    description: "Needs `query`, `trip` or both",
    anyOf: [{ required: ["query"] }, { required: ["trip"] }],
  });
export type RunRequest = z.input<typeof RunRequest>;

export const TokenUsage = z.object({
  model_calls: z.int(),
  input_tokens: z.int(),
  output_tokens: z.int(),
  cost_usd: z.number().describe("At list prices. Models without a known price count as zero"),
});
export type TokenUsage = z.infer<typeof TokenUsage>;

export const RunStep = z.object({
  name: z.string(),
  status: z.enum(["running", "waiting", "completed", "failed", "cancelled"]),
  attempts: z.int(),
  model: z.string().nullable(),
  started_at: Timestamp,
  ended_at: Timestamp.nullable(),
  usage: TokenUsage,
  error: z
    .object({ code: z.string(), message: z.string() })
    .nullable()
    .describe("Why the run went on without this step"),
});
export type RunStep = z.infer<typeof RunStep>;

export const Run = z
  .object({
    id: z.string(),
    query: z.string().nullable(),
    external_id: z.string().nullable(),
    requester: Requester.nullable(),
    policy_version: z.int().nullable().describe("Of the policy that it was submitted under"),
    metadata: Metadata,
    created_at: Timestamp,
    updated_at: Timestamp,
    expires_at: Timestamp.nullable().describe("When an ended run is deleted"),
    status: RunStatus,
    planner: Planner.nullable().describe("Null until the supervisor has run"),
    guardrail: Guardrail.nullable(),
    agents: z
      .array(AgentLabel)
      .describe("All that it could select, in order. Set by the supervisor"),
    selected_agents: z.array(AgentName),
    supervisor_reasoning: z.string().nullable(),
    trip_constraints: TripConstraints.nullable(),
    steps: z.array(RunStep),
    question: RunQuestion.nullable().describe("Null unless the run is `awaiting_input`"),
    plan: Plan.nullable().describe("The draft while parked, then the final plan"),
    approval: Approval.nullable().describe("The latest one"),
    decision: AttributedDecision.nullable(),
    cancellation: Attribution.extend({ at: Timestamp }).nullable().describe("Who cancelled it"),
    final_response: z.string().nullable().describe("Markdown, or the polite refusal"),
    usage: TokenUsage,
    error: z.object({ code: z.string(), message: z.string(), step: z.string() }).nullable(),
  })
  .meta({ id: "Run" });
export type Run = z.infer<typeof Run>;

/** The same over SSE and as a webhook. Its id and data never change. */
export const ApiEvent = z
  .object({
    id: z.string(),
    type: z.string(),
    timestamp: Timestamp,
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: "Event" });
export type ApiEvent = z.infer<typeof ApiEvent>;

export const PlanFormat = z.enum(["md", "json", "html", "ics"]);
export type PlanFormat = z.infer<typeof PlanFormat>;

export const RUN_ROUTES = {
  createRun: {
    method: "post",
    path: "/v1/runs",
    summary: "Submit a travel request",
    description:
      "For as long as the run is kept, the same Idempotency-Key and body give the same run, " +
      "and the same key with another body gives 422.",
    roles: MAY.submit,
    headers: Idempotent,
    body: RunRequest,
    example: { query: "Plan a 7-day Japan trip from Delhi under 2 lakhs" },
    replyHeaders: {
      Location: "The run's path",
      "Idempotent-Replayed": "`true` when an earlier request started the run",
    },
    status: 202,
    response: Run,
  },
  listRuns: {
    method: "get",
    path: "/v1/runs",
    summary: "List or search runs, newest first",
    roles: MAY.read,
    query: ListQuery.extend({ status: RunStatus.optional() }),
    status: 200,
    response: pageOf(Run),
    produces: ["text/csv"],
  },
  getRun: {
    method: "get",
    path: "/v1/runs/{id}",
    summary: "Read a run; `wait` holds the reply until it is parked or ended",
    roles: MAY.read,
    query: Waiting,
    status: 200,
    response: Run,
  },
  streamRun: {
    method: "get",
    path: "/v1/runs/{id}/events",
    summary: "Stream a run's events from the start, or from Last-Event-ID, until it ends",
    roles: MAY.read,
    headers: Resuming,
    status: 200,
    produces: ["text/event-stream"],
  },
  getPlan: {
    method: "get",
    path: "/v1/runs/{id}/plan",
    summary: "Export the draft or the final plan",
    roles: MAY.read,
    query: z.object({
      format: PlanFormat.default("md"),
      start_date: TripDate.optional().describe("Day 1, for the calendar of a plan without dates"),
    }),
    status: 200,
    response: Plan,
    replyHeaders: { "TripMate-Run-Status": "The plan is final only when this is `completed`" },
    produces: ["text/markdown", "text/html", "text/calendar"],
  },
  answerRun: {
    method: "post",
    path: "/v1/runs/{id}/input",
    summary: "Answer the question of a run that is awaiting input",
    description: "One answer wins. Repeating it gives 202 again, and any other gets 409.",
    roles: MAY.submit,
    body: AnswerRequest,
    example: { text: "Portland, Oregon", question_number: 1 },
    status: 202,
    response: Run,
  },
  cancelRun: {
    method: "post",
    path: "/v1/runs/{id}/cancel",
    summary: "Cancel a run, aborting its step in flight",
    roles: MAY.submit,
    status: 200,
    response: Run,
  },
  retryRun: {
    method: "post",
    path: "/v1/runs/{id}/retry",
    summary: "Continue a failed run at its failed step",
    roles: MAY.submit,
    status: 202,
    response: Run,
  },
  deleteRun: {
    method: "delete",
    path: "/v1/runs/{id}",
    summary: "Delete a run and all of its text, stopping it if it has not ended",
    roles: MAY.submit,
    status: 204,
  },
} as const satisfies Record<string, Route>;
