import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { inRunTrace, logFieldsOf, type Run } from "@tripmate/engine";
import type { Logger } from "@tripmate/platform";
import type { StoredDelivery } from "@tripmate/webhooks";
import { Counter } from "prom-client";
import { SUPERSEDED, type Outgoing, type Reply } from "./outgoing.ts";

const webhookCounter = new Counter({
  name: "tripmate_webhook_attempts_total",
  help: "Webhook attempts, by the status that they left the delivery in: pending means a retry",
  labelNames: ["status"],
});
const mailCounter = new Counter({
  name: "tripmate_mail_attempts_total",
  help: "Attempts to send a mail, by the status that they left it in: pending means a retry",
  labelNames: ["status"],
});
for (const status of ["delivered", "pending", "failed"]) {
  webhookCounter.inc({ status }, 0);
  mailCounter.inc({ status }, 0);
}

export const heldMailCounter = new Counter({
  name: "tripmate_mails_held_total",
  help: "Times that a mail was put off, because its tenant had used up the hour's limit",
});

export const errorCounter = new Counter({
  name: "tripmate_webhook_errors_total",
  help: "Outcomes of webhook attempts that were lost, and writes of one that Redis did not take",
  labelNames: ["kind"],
});
for (const kind of ["outcome_lost", "store_outage"]) errorCounter.inc({ kind }, 0);

const kindOf = ({ recipient }: StoredDelivery) => (recipient ? "mail" : "webhook");

/** Null for a success. */
function failureIn(reply: Reply): string | null {
  if ("error" in reply) return reply.error;
  const status = "status" in reply ? reply.status : reply.smtpStatus;
  return status >= 300 ? String(status) : null;
}

/** Counts and logs an attempt. `delivery` is as the attempt left it. */
export function reportAttempt(log: Logger, delivery: StoredDelivery, reply: Reply, run?: Run) {
  if (failureIn(reply) === SUPERSEDED) return;
  const { id, status, run_id, tenant, recipient } = delivery;
  (recipient ? mailCounter : webhookCounter).inc({ status });
  if (status === "delivered") return;
  const ids = run ? logFieldsOf(run) : { run_id, tenant };
  const answer = "smtpStatus" in reply ? { status: reply.smtpStatus } : reply;
  log.warn({ delivery: id, ...ids, ...answer }, `${kindOf(delivery)} not delivered`);
}

/** Makes an attempt in a span of the run's trace. A URL's path and query may hold a secret. */
export function tracedAttempt(
  { run, destination, send }: Outgoing,
  delivery: StoredDelivery,
): Promise<Reply> {
  const attributes = {
    ...(!delivery.recipient && { "http.request.method": "POST" }),
    "server.address": destination.hostname,
    "tripmate.webhook.delivery": delivery.id,
  };
  const name = `${kindOf(delivery)} ${delivery.event_type}`;
  return inRunTrace(run, { name, kind: SpanKind.CLIENT, attributes }, async (span) => {
    const reply = await send();
    if ("status" in reply) span.setAttribute("http.response.status_code", reply.status);
    const failure = failureIn(reply);
    if (failure !== null) {
      span.setAttribute("error.type", failure);
      span.setStatus({ code: SpanStatusCode.ERROR });
    }
    return reply;
  });
}
