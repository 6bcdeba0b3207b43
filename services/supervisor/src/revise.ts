import type { TripState } from "@tripmate/contracts";
import { readFeedback } from "@tripmate/planner/feedback/index";
import { normaliseAgents } from "@tripmate/planner/selection/agents";
import type { SupervisorInput } from "./input.ts";

/** Applies an approver's feedback. When it cannot, the empty pass sends the same draft back. */
export async function revise(input: SupervisorInput): Promise<Partial<TripState>> {
  const result = await readFeedback(input);
  if (result.outcome !== "applied") return { notice: result.notice, pass: [] };

  const { trip_constraints, brief, changes, affected: pass } = result;
  const selected_agents = normaliseAgents([...input.state.selected_agents, ...pass]);
  return { trip_constraints, brief, changes, selected_agents, pass, notice: null };
}
