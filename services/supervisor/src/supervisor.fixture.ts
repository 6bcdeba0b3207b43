import { firstTripState, type TripState } from "@tripmate/contracts";

/** A Tuesday. */
export const TODAY = "2027-02-09";

export function newRun(request: Partial<TripState["request"]>): TripState {
  return firstTripState({ query: null, trip: null, agents: null, today: TODAY, ...request });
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
