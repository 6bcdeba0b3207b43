import type { ToolInput, ToolName, ToolOutput } from "@tripmate/contracts";

/**
 * A source that fails is an ordinary result. `gap` is a sentence for the plan, which says what is
 * lacking. `cause` is one for an operator, and may name servers and settings.
 */
export type ToolResult<Value> =
  | { ok: true; value: Value }
  | { ok: false; gap: string; cause: string };

/** The tools on one agent's allow-list, bound to one step's abort signal. */
export interface Tools<Allowed extends ToolName> {
  /** Throws only when the step is aborted or the tool is not on the allow-list. */
  readonly call: <Name extends Allowed>(
    name: Name,
    input: ToolInput<Name>,
  ) => Promise<ToolResult<ToolOutput<Name>>>;
}
