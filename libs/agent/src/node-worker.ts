import type { AgentProfile, ToolName, TripState } from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools, ToolsByName } from "@tripmate/tools";
import type { Specialist } from "./specialist.ts";

/** The specialists that the fleet has now. */
export interface Roster {
  builtIn: readonly Specialist[];
  readOutside: () => Promise<AgentProfile[]>;
}

export interface WorkInput<Allowed extends ToolName> {
  state: TripState;
  tools: Tools<Allowed>;
  /** Binds tools of any configured server, for an agent that names them only at run time. */
  toolsNamed: (names: readonly string[]) => ToolsByName;
  /** Absent in rules mode. The choice is made at start-up, so a failing model never falls back. */
  model?: Model | undefined;
  roster: Roster;
  signal: AbortSignal;
}

/** Works one node of the trip graph. It may run more than once for a step, so it has no side effects. */
export interface NodeWorker<Allowed extends ToolName = ToolName> {
  name: string;
  tools: readonly Allowed[];
  /** Without it, the worker never loads a model's client. */
  usesModel: boolean;
  /** Gives the state's fields to replace. */
  work: (input: WorkInput<Allowed>) => Promise<Partial<TripState>>;
}

export function defineWorker<const Allowed extends ToolName>(worker: NodeWorker<Allowed>) {
  return worker;
}
