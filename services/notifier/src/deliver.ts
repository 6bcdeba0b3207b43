import { setTimeout as sleep } from "node:timers/promises";
import { isStoreOutage } from "@tripmate/platform";
import type { DeliveryLog, StoredDelivery } from "@tripmate/webhooks";
import { iso, type TripRun } from "@tripmate/workflow";
import { compose, type Sources } from "./compose.ts";
import { errorCounter, heldMailCounter, reportAttempt, tracedAttempt } from "./observe.ts";
import { afterAttempt, beforeAttempt } from "./outcome.ts";
import type { Reply } from "./outgoing.ts";
import type { NotifierSettings } from "./settings.ts";
import type { Turnstile } from "./turnstile.ts";

const RECORD_TRIES = 120;
const RECORD_PAUSE_MS = 500;

export interface Courier extends Sources {
  deliveries: DeliveryLog;
  turnstile: Turnstile;
  settings: NotifierSettings;
  /** The deliveries whose outcome this process knows, and is still storing. */
  recording: Set<string>;
}

/** The receiver has had the request, so giving up on these writes would send it again. */
async function despiteOutage<Value>(write: () => Promise<Value>): Promise<Value> {
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      if (!isStoreOutage(error) || tries === RECORD_TRIES) throw error;
      errorCounter.inc({ kind: "store_outage" });
      await sleep(RECORD_PAUSE_MS);
    }
  }
}

/** Stores that an attempt begins, and gives its time. Null if another notifier got there first. */
async function begin({ deliveries, engine, settings }: Courier, found: StoredDelivery) {
  const { id, run_id, tenant } = found;
  const now = Date.now();
  const begun = await deliveries.update(id, (each) => beforeAttempt(each, now, settings.leaseMs));
  if (begun && found.sending) {
    errorCounter.inc({ kind: "outcome_lost" });
    engine.log.warn({ delivery: id, run_id, tenant }, "webhook sent again: its outcome was lost");
  }
  return begun && now;
}

async function record(
  { deliveries, engine, settings, recording }: Courier,
  id: string,
  reply: Reply,
  startedAt: number,
  run?: TripRun,
) {
  const attempt = { reply, startedAt, endedAt: Date.now(), jitter: Math.random() };
  recording.add(id);
  const delivery = await despiteOutage(() =>
    deliveries.update(id, (before) => afterAttempt(before, attempt, settings.delaysMs)),
  ).finally(() => recording.delete(id));
  if (delivery) reportAttempt(engine.log, delivery, reply, run);
}

/** Null unless it is a mail over its tenant's limit. A retry has been counted already. */
async function holdOverQuota({ deliveries, mailer }: Courier, delivery: StoredDelivery) {
  if (!mailer || !delivery.recipient || delivery.failures > 0) return null;
  const heldUntil = await mailer.waitForQuota(delivery.tenant);
  if (heldUntil === null) return null;
  heldMailCounter.inc();
  await deliveries.update(delivery.id, (each) =>
    each.status === "pending" ? { ...each, next_attempt_at: iso(heldUntil) } : null,
  );
  return heldUntil;
}

/** Makes one attempt, which sets the time of the next. Gives a time only if it had to wait. */
export async function deliver(courier: Courier, id: string): Promise<number | null> {
  const { deliveries, endpoints, turnstile, recording } = courier;
  const soon = () => Date.now() + RECORD_PAUSE_MS;
  if (recording.has(id)) return soon();
  const delivery = await deliveries.find(id);
  if (delivery?.status !== "pending") return null;
  // Asked before the run is read, so that one tenant's backlog is cheap to turn away.
  const shareFreeAt = turnstile.waitForShare(delivery.tenant, Date.now());
  if (shareFreeAt !== null) return shareFreeAt;

  const message = await compose(courier, delivery);
  if ("error" in message) {
    const startedAt = await begin(courier, delivery);
    if (startedAt === null) return soon();
    await record(courier, id, message, startedAt);
    return null;
  }

  const turn = turnstile.enter(delivery.tenant, message.destination, Date.now());
  if ("comeBackAt" in turn) return turn.comeBackAt;
  try {
    const heldUntil = await holdOverQuota(courier, delivery);
    if (heldUntil !== null) return heldUntil;
    const startedAt = await begin(courier, delivery);
    if (startedAt === null) return soon();
    const reply = await tracedAttempt(message, delivery);
    const { endpoint } = message;
    if (endpoint && "status" in reply && reply.status === 410) {
      await despiteOutage(() => endpoints.disable(delivery.tenant, endpoint));
    }
    await record(courier, id, reply, startedAt, message.run);
    return null;
  } finally {
    turn.leave();
  }
}
