import type { AgentInput } from "@tripmate/agent";
import type { Model } from "@tripmate/models";
import type { BRIEF_TOOLS } from "@tripmate/planner/brief/brief";

/** With no model, the supervisor works by rules. */
export type SupervisorInput = AgentInput<(typeof BRIEF_TOOLS)[number]> & { model?: Model };
