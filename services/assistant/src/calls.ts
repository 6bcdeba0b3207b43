// Makes the model's tool calls safe to store and to send back to it.
import type { ToolCall } from "@tripmate/models";
import { jsonIn } from "@tripmate/platform";
import { callsIn, type Call, type Round } from "@tripmate/threads";
import { z } from "zod";

const MOST_CALLS = 10;
const LONGEST_NAME = 64;
const MALFORMED = "The arguments were not a whole JSON object. Call the tool again.";
const Arguments = z.record(z.string(), z.unknown());

/** Undefined unless the text is a JSON object. Some models send nothing for an empty one. */
export function argumentsOf(text: string): Record<string, unknown> | undefined {
  return Arguments.safeParse(jsonIn(text.trim() || "{}")).data;
}

/** Model servers refuse a tool's name that is longer, or has any other character. */
export function validToolName(name: string, { spare = 0 } = {}): string {
  return name.replaceAll(/[^\w-]/g, "_").slice(0, LONGEST_NAME - spare);
}

/** Ids are our own, since some servers repeat theirs. Nine letters and digits suit every server. */
export function acceptCalls(calls: ToolCall[], earlier: Round[]): Call[] {
  const made = callsIn(earlier).length;
  return calls.slice(0, MOST_CALLS).map((call, at) => {
    const args = argumentsOf(call.arguments);
    return {
      id: `call${String(made + at + 1).padStart(5, "0")}`,
      name: validToolName(call.name) || "unnamed",
      arguments: JSON.stringify(args ?? {}),
      result: args ? null : { text: MALFORMED, failed: true, artifacts: [] },
    };
  });
}
