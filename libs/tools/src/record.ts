import { context, propagation, SpanStatusCode, trace } from "@opentelemetry/api";
import { Counter, register } from "prom-client";
import { ToolFailure, type FailureKind } from "./tool-failure.ts";

const CALLS = "tripmate_tool_calls_total";

export type Outcome = "ok" | "cached" | "off" | "aborted" | FailureKind;
const NO_FAULT: readonly Outcome[] = ["ok", "cached", "off", "aborted"];

function callCounter(): Counter {
  const registered = register.getSingleMetric(CALLS);
  if (registered instanceof Counter) return registered;
  const labelNames = ["server", "tool", "outcome"];
  return new Counter({ name: CALLS, help: "MCP tool calls, by how they ended", labelNames });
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
      callCounter().inc({ server, tool: outcome === "no_such_tool" ? "unknown" : tool, outcome });
      span.setAttribute("tripmate.tool.outcome", outcome);
      if (!NO_FAULT.includes(outcome)) {
        span.setAttribute("error.type", outcome).setStatus({ code: SpanStatusCode.ERROR });
      }
      span.end();
    }
  });
}
