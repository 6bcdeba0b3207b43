import type { StoredDelivery } from "@tripmate/webhooks";
import { SUPERSEDED, type Reply } from "./outgoing.ts";

const KEPT_ATTEMPTS = 20;
const LONGEST_ASKED_MS = 3_600_000;

/** Trying again cannot help with these. */
const FINAL_ERRORS = [
  "address_refused",
  "run_deleted",
  "event_lost",
  "endpoint_removed",
  "endpoint_disabled",
  "address_invalid",
  "domain_refused",
  "own_request",
  SUPERSEDED,
];

const LOST = "outcome_lost";
const LATE = "outcome_late";

type Entry = StoredDelivery["attempts"][number];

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

const iso = (time: number) => new Date(time).toISOString();

/**
 * The delivery with an attempt under way, or null if it is owed none now. Without an outcome it
 * falls due again after `leaseMs`, and the attempt that begins then logs this one as lost.
 */
export function beforeAttempt(
  delivery: StoredDelivery,
  now: number,
  leaseMs: number,
): StoredDelivery | null {
  const { sending, redeliveryAsked, ...rest } = delivery;
  if (delivery.status !== "pending" || Date.parse(delivery.next_attempt_at ?? "") > now) {
    return null;
  }
  const lost = sending ? [{ ...sending, duration_ms: 0, http_status: null, error: LOST }] : [];
  return {
    ...rest,
    attempts: [...delivery.attempts, ...lost].slice(-KEPT_ATTEMPTS),
    sending: { at: iso(now), ...(redeliveryAsked && { redelivery: true }) },
    next_attempt_at: iso(now + leaseMs),
  };
}

function entryOf({ reply, startedAt, endedAt }: Attempt): Entry {
  return {
    at: iso(startedAt),
    duration_ms: endedAt - startedAt,
    http_status: "status" in reply ? reply.status : null,
    ...("smtpStatus" in reply && { smtp_status: reply.smtpStatus }),
    error: "error" in reply ? reply.error : null,
  };
}

function isAccepted({ http_status, smtp_status }: Entry): boolean {
  const status = http_status ?? smtp_status ?? 0;
  return status >= 200 && status < 300;
}

function isFinal({ http_status, smtp_status = 0, error }: Entry): boolean {
  return http_status === 410 || smtp_status >= 500 || FINAL_ERRORS.includes(error ?? "");
}

/** Another attempt has begun since. The entry still says why, and only a success changes more. */
function withLateOutcome(delivery: StoredDelivery, entry: Entry): StoredDelivery {
  const lost = delivery.attempts.find(({ at, error }) => at === entry.at && error === LOST);
  if (!lost) return delivery;
  const late = { ...lost, ...entry, error: entry.error ?? LATE };
  const attempts = delivery.attempts.map((each) => (each === lost ? late : each));
  if (!isAccepted(entry)) return { ...delivery, attempts };
  return { ...delivery, attempts, status: "delivered", next_attempt_at: null };
}

/**
 * The delivery with an attempt's outcome. Giving the same outcome again changes nothing.
 * `delaysMs` has a delay for each retry that it may get.
 */
export function afterAttempt(
  delivery: StoredDelivery,
  attempt: Attempt,
  delaysMs: readonly number[],
): StoredDelivery {
  const { sending, ...rest } = delivery;
  const entry = entryOf(attempt);
  if (sending?.at !== entry.at) return withLateOutcome(delivery, entry);

  const tried = {
    ...rest,
    attempts: [...delivery.attempts, { ...sending, ...entry }].slice(-KEPT_ATTEMPTS),
    next_attempt_at: null,
  };
  // An earlier attempt's success may have come in meanwhile, and a failure does not undo it.
  if (isAccepted(entry) || delivery.status === "delivered") {
    return { ...tried, status: "delivered" };
  }

  const delay = delaysMs[delivery.failures];
  if (delay === undefined || isFinal(entry)) return { ...tried, status: "failed" };
  const { reply, endedAt, jitter } = attempt;
  const next = endedAt + Math.max(delay * (1 + jitter / 5), askedDelayMs(reply, endedAt));
  return {
    ...tried,
    status: "pending",
    failures: delivery.failures + 1,
    next_attempt_at: iso(next),
  };
}
