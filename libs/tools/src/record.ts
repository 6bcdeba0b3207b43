import { context, propagation, SpanStatusCode, trace } from "@opentelemetry/api";
import { Counter } from "prom-client";
import { ToolFailure, type FailureKind } from "./tool-failure.ts";

export type Outcome = "ok" | "cached" | "off" | "aborted" | FailureKind;
const NO_FAULT: readonly Outcome[] = ["ok", "cached", "off", "aborted"];

const calls = new Counter({
  name: "tripmate_tool_calls_total",
  help: "MCP tool calls, by how they ended",
  labelNames: ["server", "tool", "outcome"],
});

const results = new Counter({
  name: "tripmate_tool_results_total",
  help: "MCP tool calls that worked or failed, leaving out the cached, skipped and aborted ones",
  labelNames: ["server", "result"],
});

/** A rate cannot see the first error of a series that did not exist before it. */
export function startCounting(server: string): void {
  for (const result of ["ok", "error"]) results.inc({ server, result }, 0);
}

/** The current span as `_meta` fields, so that a server can continue the trace. */
export function traceMeta(): Record<string, string> {
  const carrier: Record<string, string> = {};
  propagation.inject(context.active(), carrier);
  // Baggage is the caller's own data, and no business of a third party's server.
  const { baggage, ...meta } = carrier;
  return meta;
}

/** Runs a call in its span and counts it. Neither holds arguments or results. */
export function record<Value>(
  server: string,
  tool: string,
  call: () => Promise<{ outcome: Outcome; value: Value }>,
): Promise<Value> {
  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": tool,
    "tripmate.tool.server": server,
  };
  const tracer = trace.getTracer("tripmate");
  return tracer.startActiveSpan(`execute_tool ${tool}`, { attributes }, async (span) => {
    let outcome: Outcome = "aborted";
    try {
      const result = await call();
      outcome = result.outcome;
      return result.value;
    } catch (error) {
      if (error instanceof ToolFailure) outcome = error.kind;
      throw error;
    } finally {
      // A model can make up any number of names, and each would be a new series.
      calls.inc({ server, tool: outcome === "no_such_tool" ? "unknown" : tool, outcome });
      span.setAttribute("tripmate.tool.outcome", outcome);
      if (outcome === "ok") results.inc({ server, result: "ok" });
      if (!NO_FAULT.includes(outcome)) {
        results.inc({ server, result: "error" });
        span.setAttribute("error.type", outcome).setStatus({ code: SpanStatusCode.ERROR });
      }
      span.end();
    }
  });
}
