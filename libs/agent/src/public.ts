// This is `tripmate/agent`. It has no runtime: `tripmate serve` brings that, and checks what it is given.
import type { Brief, BriefField, Findings, ToolName, ToolOutput } from "@tripmate/contracts";
import type { z } from "zod";

export { z } from "zod";
export type { Brief, Findings };

/** A tool that fails is an ordinary result. `gap` is a sentence about it, fit for the plan. */
export type ToolResult<Value = unknown> = { ok: true; value: Value } | { ok: false; gap: string };

/** The results of TripMate's own tools are typed. Parse any other. */
export type ToolValue<Tool extends string> = Tool extends ToolName ? ToolOutput<Tool> : unknown;

export interface AgentQuestion<Answer> {
  /** Your own words only. Text from users and tools goes in `data`. */
  instructions: string;
  data?: Record<string, unknown>;
  /** An object whose fields are all required; use `nullable` for those that may be absent. */
  schema: z.ZodType<Answer>;
  /** 500 by default. */
  maxOutputTokens?: number;
}

export interface AgentContext<Tool extends string = string> {
  /** The trip: its stops, dates, party and requirements. */
  brief: Brief;
  /** What the agents have found so far, by their names. It is a copy. */
  findings: Findings;
  tools: {
    call: <Name extends Tool>(
      name: Name,
      input?: Record<string, unknown>,
    ) => Promise<ToolResult<ToolValue<Name>>>;
  };
  /** Null in rules mode. Its tokens count towards the run's usage and cap. */
  model: { ask: <Answer>(question: AgentQuestion<Answer>) => Promise<Answer> } | null;
  /** Aborts when the run is cancelled or has gone on without this agent, or the worker must stop. */
  signal: AbortSignal;
}

export interface AgentOutput {
  /** The heading of its section. By default, the agent's title. */
  title?: string;
  items: { text: string; url?: string | null }[];
  /** Each is for the whole party and trip, and is added to the plan's total. */
  costs?: { category: string; amount: number; currency: string }[];
  checks?: { name: string; passed: boolean; detail: string }[];
  /** One sentence for each thing that it could not find out. */
  gaps?: string[];
}

export interface AgentDefinition<Tool extends string = string> {
  /** Small letters, digits and underscores. Its queue has this name, with hyphens. */
  name: string;
  /** Its name for people. By default, made from `name`. */
  title?: string;
  /** For the model that selects agents, and for operators. */
  description: string;
  /**
   * The agent that it runs behind, and runs again with. "supervisor_agent" puts it first. By default,
   * it runs last before the itinerary agent.
   */
  after?: string;
  /** The words that select it in rules mode. An agent that runs "always" needs no selecting. */
  when: "always" | { keywords: readonly string[] };
  /** The fields of the brief whose change makes its findings stale. By default, all of these. */
  dependsOn?: readonly z.infer<typeof BriefField>[];
  /** Tools of any configured MCP server, as "tool" or "server/tool". */
  tools?: readonly Tool[];
  /** Raise it to change the declaration while workers of the earlier one still run. */
  version?: number;
  /** It may run more than once for a step, so it must have no side effects. */
  run: (context: AgentContext<Tool>) => AgentOutput | Promise<AgentOutput>;
}

/** @public */
export function defineAgent<const Tool extends string = never>(
  agent: AgentDefinition<Tool>,
): AgentDefinition<Tool> {
  return agent;
}
