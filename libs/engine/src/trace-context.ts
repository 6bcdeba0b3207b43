import { context, propagation } from "@opentelemetry/api";

/** The active span as a W3C traceparent, for a run to keep. Null when tracing is off. */
export function currentTraceparent(): string | null {
  const carrier: { traceparent?: string } = {};
  propagation.inject(context.active(), carrier);
  return carrier.traceparent ?? null;
}
