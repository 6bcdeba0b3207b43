import { randomBytes } from "node:crypto";

/** A trace that a caller has begun, and the header that passes it on. */
export function callerTrace() {
  const traceId = randomBytes(16).toString("hex");
  const spanId = randomBytes(8).toString("hex");
  return { traceId, spanId, headers: { traceparent: `00-${traceId}-${spanId}-01` } };
}
