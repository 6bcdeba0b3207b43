import type { TripState } from "@tripmate/contracts";

/** A Tuesday. */
export const TODAY = "2027-02-09";

export function newRun(request: Partial<TripState["request"]>): TripState {
  return {
    request: { query: null, trip: null, agents: null, today: TODAY, ...request },
    planner: null,
    guardrail: null,
    selected_agents: [],
    supervisor_reasoning: null,
    trip_constraints: null,
    brief: null,
    pass: [],
    findings: {},
    plan: null,
    decision: null,
    changes: [],
    notice: null,
    final_response: null,
  };
}

export function withFeedback(state: TripState, feedback: string): TripState {
  const decision = {
    action: "revise",
    actor: "approver",
    at: `${TODAY}T12:00:00Z`,
    feedback,
  } as const;
  return { ...state, decision, notice: null };
}
