import type { StoredDelivery } from "@tripmate/webhooks";
import type { Reply } from "./post.ts";

const KEPT_ATTEMPTS = 20;
const LONGEST_ASKED_MS = 3_600_000;

/** Trying again cannot help with these. */
const FINAL_ERRORS = ["address_refused", "run_deleted", "endpoint_removed", "endpoint_disabled"];

export interface Attempt {
  reply: Reply;
  startedAt: number;
  endedAt: number;
  /** From 0 to 1. */
  jitter: number;
}

function askedDelayMs(reply: Reply, now: number): number {
  const asked = "status" in reply ? (reply.retryAfter ?? "") : "";
  const delay = /^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - now;
  return Math.min(delay || 0, LONGEST_ASKED_MS);
}

/** The delivery after one more attempt. `delaysMs` has a delay for each retry that it may get. */
export function afterAttempt(
  delivery: StoredDelivery,
  { reply, startedAt, endedAt, jitter }: Attempt,
  delaysMs: readonly number[],
): StoredDelivery {
  const http_status = "status" in reply ? reply.status : null;
  const error = "error" in reply ? reply.error : null;
  const entry = {
    at: new Date(startedAt).toISOString(),
    duration_ms: endedAt - startedAt,
    http_status,
    error,
  };
  const tried = {
    ...delivery,
    attempts: [...delivery.attempts, entry].slice(-KEPT_ATTEMPTS),
    next_attempt_at: null,
  };
  const accepted = http_status !== null && http_status >= 200 && http_status < 300;
  // A redelivery can overtake an attempt in flight, whose failure then undoes nothing.
  if (accepted || delivery.status === "delivered") return { ...tried, status: "delivered" };

  const delay = delaysMs[delivery.failures];
  if (delay === undefined || http_status === 410 || FINAL_ERRORS.includes(error ?? "")) {
    return { ...tried, status: "failed" };
  }
  const next = endedAt + Math.max(delay * (1 + jitter / 5), askedDelayMs(reply, endedAt));
  return {
    ...tried,
    status: "pending",
    failures: delivery.failures + 1,
    next_attempt_at: new Date(next).toISOString(),
  };
}
