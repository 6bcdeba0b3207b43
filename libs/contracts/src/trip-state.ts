import { z } from "zod";
import { AgentLabel, AgentName, AgentProfile } from "./agents.ts";
import { IsoDate } from "./basics.ts";
import { Decision } from "./decision.ts";
import { Findings } from "./findings.ts";
import { Plan } from "./plan.ts";
import { TravelPolicy } from "./policy.ts";
import { InputQuestion } from "./question.ts";
import { TripInput } from "./trip-input.ts";
import { Brief, Guardrail, Planner, TripConstraints } from "./trip.ts";

/** The trip graph's state. A node returns the fields that it replaces. */
export const TripState = z.object({
  request: z.object({
    query: z.string().nullable(),
    trip: TripInput.nullable(),
    agents: z.array(AgentName).nullable(),
    /** The day of submission, against which "next Friday" is read. */
    today: IsoDate,
    /** Whether the run may stop to ask its submitter a question. */
    clarify: z.boolean().optional(),
    /** The tenant's, as it was at submission. */
    policy: TravelPolicy.optional(),
    /** The share by which an amendment may raise the total and still be delivered unseen. */
    amend_tolerance: z.number().optional(),
  }),
  planner: Planner.nullable(),
  /** The verdict on the request. A refusal ends the run as blocked. */
  guardrail: Guardrail.nullable(),
  /** Set by the supervisor to park the run for an answer, and cleared when it reads that answer. */
  question: InputQuestion.nullable().default(null),
  /** The submitter's answers, oldest first. */
  answers: z.array(z.string()).default([]),
  /** Every specialist that the run was given, in running order, whether selected or not. */
  agents: z.array(AgentLabel).default([]),
  /** The declarations of those from outside, as they were then. */
  outside_agents: z.array(AgentProfile).default([]),
  selected_agents: z.array(AgentName),
  supervisor_reasoning: z.string().nullable(),
  trip_constraints: TripConstraints.nullable(),
  brief: Brief.nullable(),
  /** The trip that the last draft was made for, while a revision of it is under way. */
  revised_from: z
    .object({ brief: Brief, trip_constraints: TripConstraints })
    .nullable()
    .default(null),
  /** Those that work on the next draft. With none, the same draft goes back to the approver. */
  agents_to_run: z.array(AgentName),
  findings: Findings,
  plan: Plan.nullable(),
  /** The last decision, which the supervisor (revise) or the final agent acts on. */
  decision: Decision.nullable(),
  /** The policy's stages that have approved the plan, as of the last decision. */
  stages_passed: z.array(z.string()).optional(),
  /** Whether `revise` was on offer at the last decision, so that advice can be followed. */
  may_revise: z.boolean().optional(),
  /** What the supervisor changed for a revision, for the itinerary agent to list. */
  changes: z.array(z.string()),
  /** Why feedback brought the draft back to the approver. Each decision clears it. */
  notice: z.string().nullable(),
  /** The final plan or the refusal. A final agent that leaves it null parks the run again. */
  final_response: z.string().nullable(),
});
export type TripState = z.infer<typeof TripState>;

/** The state that a run starts from, before any agent has worked on it. */
export function firstTripState(request: TripState["request"]): TripState {
  return {
    request,
    planner: null,
    guardrail: null,
    question: null,
    answers: [],
    agents: [],
    outside_agents: [],
    selected_agents: [],
    supervisor_reasoning: null,
    trip_constraints: null,
    brief: null,
    revised_from: null,
    agents_to_run: [],
    findings: {},
    plan: null,
    decision: null,
    changes: [],
    notice: null,
    final_response: null,
  };
}
