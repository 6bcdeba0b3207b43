import type {
  AgentProfile,
  Brief,
  Findings,
  Preview,
  ToolName,
  TripState,
} from "@tripmate/contracts";
import type { Model } from "@tripmate/models";
import type { Tools, ToolsByName } from "@tripmate/tools";
import { briefOf } from "./brief.ts";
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
  /** Says what `work` would do, for a decision that is not made. It is given no model. */
  preview?: (input: WorkInput<Allowed>) => Promise<Preview>;
}

export function defineWorker<const Allowed extends ToolName>(worker: NodeWorker<Allowed>) {
  return worker;
}

type SpecialistInput<Allowed extends ToolName> = WorkInput<Allowed> & { brief: Brief };

interface Declaration<Name extends string, Allowed extends ToolName>
  extends Specialist, Pick<NodeWorker<Allowed>, "tools" | "usesModel"> {
  name: Name;
  /** Gives its own findings, and nothing else. */
  run: (input: SpecialistInput<Allowed>) => Promise<NonNullable<Findings[Name]>>;
}

export function defineSpecialist<const Name extends string, const Allowed extends ToolName>({
  run,
  ...declared
}: Declaration<Name, Allowed>): Specialist & NodeWorker<Allowed> {
  return {
    ...declared,
    async work(input) {
      const found = await run({ ...input, brief: briefOf(input.state) });
      return { findings: { ...input.state.findings, [declared.name]: found } };
    },
  };
}
