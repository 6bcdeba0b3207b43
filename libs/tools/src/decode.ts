import { TOOLS, type ToolName } from "@tripmate/contracts";
import { jsonIn } from "@tripmate/platform";
import { z } from "zod";
import { decodeAviationStack } from "./aviationstack-reply.ts";
import { textOf, type RawResult } from "./replies.ts";
import { decodeTavily } from "./tavily-reply.ts";
import { ToolFailure } from "./tool-failure.ts";

function decodeStructured(result: RawResult): unknown {
  if (result.isError) throw new ToolFailure("error", textOf(result));
  return result.structuredContent ?? jsonIn(textOf(result));
}

const DECODERS: Partial<Record<ToolName, (result: RawResult) => unknown>> = {
  tavily_search: decodeTavily,
  list_airports: decodeAviationStack,
  list_airlines: decodeAviationStack,
};

/** A reply as its contract describes it, without any other field. Throws a `ToolFailure`. */
export function decode(name: ToolName, result: RawResult): Record<string, unknown> {
  const output = TOOLS[name].output.safeParse((DECODERS[name] ?? decodeStructured)(result));
  if (!output.success) throw new ToolFailure("unreadable", z.prettifyError(output.error));
  return output.data;
}
