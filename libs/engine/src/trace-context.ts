import { context, propagation, trace, type Span, type SpanOptions } from "@opentelemetry/api";
import { withLogFields } from "@tripmate/platform";
import type { Run } from "./run.ts";

/** The active span as a W3C traceparent, for a run to keep. Null outside any trace. */
export function currentTraceparent(): string | null {
  const carrier: { traceparent?: string } = {};
  propagation.inject(context.active(), carrier);
  return carrier.traceparent ?? null;
}

type Traced = Pick<Run, "id" | "tenant" | "traceparent">;

/** For a line about a run that is logged outside its trace. */
export function logFieldsOf({ id, tenant, traceparent }: Traced) {
  return { run_id: id, tenant, trace_id: traceparent?.split("-")[1], span_id: undefined };
}

/** Does `work` in a span of the run's trace, and puts the run's ids on every line that it logs. */
export function inRunTrace<Result>(
  { id, tenant, traceparent }: Traced,
  { name, ...options }: SpanOptions & { name: string },
  work: (span: Span) => Result | Promise<Result>,
): Promise<Result> {
  const runTrace = propagation.extract(trace.deleteSpan(context.active()), { traceparent });
  const parent = withLogFields(runTrace, { run_id: id, tenant });
  const attributes = { ...options.attributes, "tripmate.run.id": id, "tripmate.tenant": tenant };
  const tracer = trace.getTracer("tripmate");
  return tracer.startActiveSpan(name, { ...options, attributes }, parent, async (span) => {
    try {
      return await work(span);
    } finally {
      span.end();
    }
  });
}
