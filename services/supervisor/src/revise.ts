import type { TripState } from "@tripmate/contracts";
import { reviseTrip } from "@tripmate/planner/revision/index";
import { normaliseAgents } from "@tripmate/planner/selection/agents";
import type { SupervisorInput } from "./input.ts";

/** Applies an approver's feedback. When it cannot, the empty pass sends the same draft back. */
export async function revise(input: SupervisorInput): Promise<Partial<TripState>> {
  const result = await reviseTrip(input);
  if (result.outcome !== "applied") return { notice: result.notice, pass: [] };

  const { trip_constraints, brief, changes, before, affected: pass } = result;
  const selected_agents = normaliseAgents([...input.state.selected_agents, ...pass]);
  return {
    trip_constraints,
    brief,
    changes,
    selected_agents,
    pass,
    revised_from: before,
    notice: null,
  };
}
