import type { ToolName, TripState, WorkerNode } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools } from "@tripmate/tools";

export interface AgentInput<Allowed extends ToolName> {
  state: TripState;
  tools: Tools<Allowed>;
}

/** One node of the trip graph. It may run more than once for a step, so it has no side effects. */
export interface Agent<Allowed extends ToolName = ToolName> {
  node: WorkerNode;
  tools: readonly Allowed[];
  /** Does the work without a model. Returns the state's fields to replace. */
  run: (input: AgentInput<Allowed>) => Promise<Partial<TripState>>;
  /** Takes the place of `run` when a model is configured. The choice is made at start-up. */
  runWithModel?: (input: AgentInput<Allowed> & { model: Model }) => Promise<Partial<TripState>>;
}

export function defineAgent<const Allowed extends ToolName>(agent: Agent<Allowed>): Agent<Allowed> {
  return agent;
}
