import type { ToolAnnotations } from "@modelcontextprotocol/server";
import type { TripMateClient } from "@tripmate/client/client";
import { TripMateError } from "@tripmate/client/errors";
import {
  Action,
  AnswerRequest,
  Edits,
  IsoDate,
  MAX_FEEDBACK_LENGTH,
  PlanFormat,
  ROUTES,
  RunRequest,
  RunStatus,
  type Role,
  type Run,
} from "@tripmate/contracts";
import { z } from "zod";
import { summarizeTrip, TripSummary, TripView, viewTrip } from "./trip-view.ts";

export interface FleetAccess {
  client: TripMateClient;
  publicUrl: string;
}
type CallAccess = FleetAccess & { signal: AbortSignal };

interface FleetTool<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodObject = z.ZodObject,
> {
  name: string;
  description: string;
  /** Those of the route that it calls. */
  roles: readonly Role[];
  annotations: ToolAnnotations;
  inputSchema: Input;
  outputSchema: Output;
  run(input: z.output<Input>, access: CallAccess): Promise<z.output<Output>>;
}

const fleetTool = <Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: FleetTool<Input, Output>,
): FleetTool => tool;

const READS = { readOnlyHint: true };
const ADDS = { readOnlyHint: false, destructiveHint: false };
const ENDS = { readOnlyHint: false, destructiveHint: true, idempotentHint: true };

const run_id = z
  .string()
  .trim()
  .regex(/^run_\w+$/, "must be a run's id, such as run_0a1b…");
/** MCP clients give up after 60 s. */
const wait_seconds = z.int().min(0).max(50).default(25).describe("How long to wait for the fleet");

function waitFor(id: string, wait: number, { client, signal }: CallAccess): Promise<Run> {
  return client.call("getRun", { params: { id }, query: { wait }, signal });
}

/** What was accepted stays so even if the wait is refused, and the caller must learn its id. */
async function viewOnceSettled(accepted: Run, wait: number, access: CallAccess) {
  const run = await waitFor(accepted.id, wait, access).catch(() => accepted);
  return viewTrip(run, access.publicUrl);
}

/** It takes no terms of approval, with which an agent could have its own draft time out approved. */
const submitTrip = fleetTool({
  name: "submit_trip",
  description: "Ask for a trip plan. Gives the draft, a question, or a run that is still planning.",
  roles: ROUTES.createRun.roles,
  annotations: ADDS,
  inputSchema: z.strictObject({
    query: RunRequest.shape.query.describe("The request, in the user's own words"),
    trip: RunRequest.shape.trip.describe("Fields that override the query, or stand in for it"),
    clarify: z.boolean().default(true).describe("Whether the fleet may ask instead of guessing"),
    external_id: RunRequest.shape.external_id,
    idempotency_key: z
      .string()
      .regex(/^[!-~]{1,255}$/, "must be up to 255 visible ASCII characters")
      .optional()
      .describe("Repeating a call with the same key gives the same run"),
    wait_seconds,
  }),
  outputSchema: TripView,
  async run({ wait_seconds, idempotency_key, ...body }, access) {
    const headers = idempotency_key ? { "idempotency-key": idempotency_key } : {};
    const run = await access.client.call("createRun", { body, headers });
    return viewOnceSettled(run, wait_seconds, access);
  },
});

const getTrip = fleetTool({
  name: "get_trip",
  description: "Read a run's status, with its question, draft or final plan. Waits while it plans.",
  roles: ROUTES.getRun.roles,
  annotations: READS,
  inputSchema: z.strictObject({ run_id, wait_seconds }),
  outputSchema: TripView,
  async run({ run_id, wait_seconds }, access) {
    return viewTrip(await waitFor(run_id, wait_seconds, access), access.publicUrl);
  },
});

const answerQuestion = fleetTool({
  name: "answer_question",
  description: "Answer the question of a run that is awaiting_input, in any words.",
  roles: ROUTES.answerRun.roles,
  annotations: ADDS,
  inputSchema: z.strictObject({ run_id, ...AnswerRequest.shape, wait_seconds }),
  outputSchema: TripView,
  async run({ run_id: id, wait_seconds, ...body }, access) {
    const run = await access.client.call("answerRun", { params: { id }, body });
    return viewOnceSettled(run, wait_seconds, access);
  },
});

const listTrips = fleetTool({
  name: "list_trips",
  description: "List runs, newest first. The status awaiting_approval finds drafts to decide on.",
  roles: ROUTES.listRuns.roles,
  annotations: READS,
  inputSchema: z.strictObject({ status: RunStatus.optional(), cursor: z.string().optional() }),
  outputSchema: z.object({ trips: z.array(TripSummary), next_cursor: z.string().nullable() }),
  async run(query, { client, publicUrl }) {
    const { data, next_cursor } = await client.call("listRuns", { query });
    return { trips: data.map((run) => summarizeTrip(run, publicUrl)), next_cursor };
  },
});

const exportPlan = fleetTool({
  name: "export_plan",
  description: "Get the draft or final plan as data (json), Markdown, a web page or a calendar.",
  roles: ROUTES.getPlan.roles,
  annotations: READS,
  inputSchema: z.strictObject({
    run_id,
    format: PlanFormat,
    start_date: IsoDate.optional().describe("Day 1, for the calendar of a plan without dates"),
  }),
  outputSchema: z.object({ content: z.string(), plan_is_final: z.boolean() }),
  async run({ run_id: id, ...query }, { client }) {
    const reply = await client.fetch("getPlan", { params: { id }, query });
    const plan_is_final = reply.headers.get("tripmate-run-status") === "completed";
    return { content: await reply.text(), plan_is_final };
  },
});

const cancelTrip = fleetTool({
  name: "cancel_trip",
  description: "Cancel a run that has not ended.",
  roles: ROUTES.cancelRun.roles,
  annotations: ENDS,
  inputSchema: z.strictObject({ run_id }),
  outputSchema: TripSummary,
  async run({ run_id }, { client, publicUrl }) {
    return summarizeTrip(await client.cancel(run_id), publicUrl);
  },
});

/** It takes no actor, so a decision is always in the key's own name. */
const decideTrip = fleetTool({
  name: "decide_trip",
  description:
    "Decide on a draft, as the approver told you to. approve delivers it, amend applies feedback " +
    "or edits and delivers, revise makes a new draft from them, and reject ends the run.",
  roles: ROUTES.resume.roles,
  annotations: ENDS,
  inputSchema: z.strictObject({
    approval_id: z.string().trim().regex(/^\w+$/).describe("approval.id, which names one draft"),
    action: Action,
    feedback: z.string().max(MAX_FEEDBACK_LENGTH).optional(),
    edits: Edits.optional().describe("Exact changes, by the names in the draft"),
    wait_seconds,
  }),
  outputSchema: TripView,
  async run({ approval_id, wait_seconds, ...decision }, access) {
    const { run_id } = await access.client.decide(approval_id, decision);
    const run = await waitFor(run_id, wait_seconds, access).catch(() => {
      const detail = `The decision is recorded, but ${run_id} cannot be read now. Call get_trip.`;
      throw new TripMateError({ title: "Decided", status: 503, code: "decided", detail });
    });
    return viewTrip(run, access.publicUrl);
  },
});

export const FLEET_TOOLS = [
  submitTrip,
  getTrip,
  answerQuestion,
  listTrips,
  exportPlan,
  cancelTrip,
  decideTrip,
];
