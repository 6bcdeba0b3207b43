import type { AgentInput } from "@tripmate/agent";
import type { Model } from "@tripmate/models";
import { BRIEF_TOOLS } from "@tripmate/planner/brief/brief";

export const SUPERVISOR_TOOLS = [...BRIEF_TOOLS, "get_climate"] as const;

/** With no model, the supervisor works by rules. */
export type SupervisorInput = AgentInput<(typeof SUPERVISOR_TOOLS)[number]> & { model?: Model };
