import type { CallToolResult } from "@modelcontextprotocol/server";
import type { z } from "zod";

export type ToolResult = CallToolResult;

interface CallContext {
  signal: AbortSignal;
  /** The request's `_meta`. */
  meta: Record<string, unknown>;
}

/** A tool that makes its whole result. What it throws reaches the caller as an error result. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  input: Input;
  /** The shape of `structuredContent`, if it gives any. */
  output?: z.ZodObject;
  readOnly?: boolean;
  call(input: z.output<Input>, context: CallContext): Promise<ToolResult>;
}

export type Tools = Record<string, Tool>;

/** Types `call` by `input`. */
export const defineTool = <Input extends z.ZodObject>(tool: Tool<Input>): Tool => tool;

/** As structured content, and as text for clients that read only that. */
export function jsonResult(value: Record<string, unknown>): ToolResult {
  return { structuredContent: value, content: [{ type: "text", text: JSON.stringify(value) }] };
}
