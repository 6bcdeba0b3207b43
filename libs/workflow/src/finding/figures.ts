import type { Figures } from "@tripmate/archive";
import { WITHIN_POLICY, type Plan } from "@tripmate/contracts";
import { spendOf } from "@tripmate/travel/spend";
import type { TripSnapshot } from "../meta.ts";
import { isByPerson } from "../people.ts";
import { readableStateOf } from "../readable-state.ts";

export const deliveredPlanOf = (snapshot: TripSnapshot) =>
  snapshot.run.status === "completed" ? readableStateOf(snapshot).state.plan : null;

/** Null if it was not checked against a policy. */
export const isWithinPolicy = ({ checks }: Plan) =>
  checks.find(({ name }) => name === WITHIN_POLICY)?.passed ?? null;

/** How long its approvals waited in all. Null if no person decided any. */
function decisionMsOf({ run }: TripSnapshot): number | null {
  const { approvals } = run.meta;
  const byPeople = approvals.some(({ verdict }) => verdict && isByPerson(verdict));
  const waits = approvals.map(({ createdAt, closedAt = createdAt }) => closedAt - createdAt);
  return byPeople ? waits.reduce((sum, wait) => sum + wait) : null;
}

/** Only a delivered trip counts. An answer to a question is no trip. */
export function figuresOf(snapshot: TripSnapshot): Figures | null {
  const plan = deliveredPlanOf(snapshot);
  if (plan?.kind !== "itinerary") return null;
  const { requester } = snapshot.run.meta;
  return {
    requester: requester?.id ?? null,
    requesterName: requester?.name ?? null,
    currency: plan.budget?.currency ?? null,
    total: spendOf(plan)?.amount ?? null,
    co2eKg: plan.co2e_kg ?? null,
    decisionMs: decisionMsOf(snapshot),
    isWithinPolicy: isWithinPolicy(plan),
  };
}
