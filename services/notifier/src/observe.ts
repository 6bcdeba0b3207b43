import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { inRunTrace, type Run } from "@tripmate/engine";
import type { StoredDelivery } from "@tripmate/webhooks";
import { Counter } from "prom-client";
import type { Reply } from "./post.ts";

export const attemptCounter = new Counter({
  name: "tripmate_webhook_attempts_total",
  help: "Webhook attempts, by the status that they left the delivery in: pending means a retry",
  labelNames: ["status"],
});
for (const status of ["delivered", "pending", "failed"]) attemptCounter.inc({ status }, 0);

export const errorCounter = new Counter({
  name: "tripmate_webhook_errors_total",
  help: "Outcomes of webhook attempts that were lost, and writes of one that Redis did not take",
  labelNames: ["kind"],
});
for (const kind of ["outcome_lost", "store_outage"]) errorCounter.inc({ kind }, 0);

/** Makes an attempt in a span of the run's trace. The URL's path and query may hold a secret. */
export function tracedAttempt(
  { run, url }: { run: Run; url: URL },
  { id, event_type }: StoredDelivery,
  attempt: () => Promise<Reply>,
): Promise<Reply> {
  const attributes = {
    "http.request.method": "POST",
    "server.address": url.hostname,
    "tripmate.webhook.delivery": id,
  };
  const options = { name: `webhook ${event_type}`, kind: SpanKind.CLIENT, attributes };
  return inRunTrace(run, options, async (span) => {
    const reply = await attempt();
    if ("status" in reply) span.setAttribute("http.response.status_code", reply.status);
    if ("error" in reply || reply.status >= 300) {
      span.setAttribute("error.type", "error" in reply ? reply.error : String(reply.status));
      span.setStatus({ code: SpanStatusCode.ERROR });
    }
    return reply;
  });
}
