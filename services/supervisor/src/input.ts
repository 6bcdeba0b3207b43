import type { WorkInput } from "@tripmate/agent";
import { BRIEF_TOOLS } from "@tripmate/understanding/brief/brief";

export const SUPERVISOR_TOOLS = [...BRIEF_TOOLS, "get_climate"] as const;

/** With no model, the supervisor works by rules. */
export type SupervisorInput = WorkInput<(typeof SUPERVISOR_TOOLS)[number]>;
