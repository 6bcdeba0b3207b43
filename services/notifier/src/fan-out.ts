import {
  MAIL_ENDPOINT,
  USUAL_WEBHOOK_EVENTS,
  WebhookEventType,
  type Endpoint,
} from "@tripmate/contracts";
import {
  deliveryIdOf,
  type DeliveryLog,
  type EndpointStore,
  type Receiver,
} from "@tripmate/webhooks";
import { eventIdOf, iso, type TripEngine, type TripRun } from "@tripmate/workflow";
import type { Mailer } from "./mail/mailer.ts";

interface Sources {
  engine: TripEngine;
  endpoints: EndpointStore;
  deliveries: DeliveryLog;
  mailer: Mailer | null;
}

function webhookReceivers(
  run: TripRun,
  registered: Endpoint[],
  type: WebhookEventType,
  at: number,
): Receiver[] {
  const listening = registered
    .filter(
      ({ events, created_at }) =>
        (events ?? USUAL_WEBHOOK_EVENTS).includes(type) && Date.parse(created_at) <= at,
    )
    .map(({ id }) => ({ endpoint_id: id }));
  const isForCallback = run.meta.callbackUrl && USUAL_WEBHOOK_EVENTS.includes(type);
  return isForCallback ? [{ endpoint_id: null }, ...listening] : listening;
}

/** Creates a delivery for each of a run's events and receivers. Doing it again adds only new ones. */
export async function fanOut(
  { engine, endpoints, deliveries, mailer }: Sources,
  runId: string,
): Promise<void> {
  const run = (await engine.runs.read(runId))?.run;
  if (!run) return;
  const registered = (await endpoints.list(run.tenant)).filter(({ disabled }) => !disabled);
  if (registered.length === 0 && !run.meta.callbackUrl && !mailer) return;

  for (const event of await engine.runs.readEvents(runId, 0)) {
    const { at, number } = event;
    const type = WebhookEventType.safeParse(event.type).data;
    const expiresAt = at + engine.policy.retentionMs;
    // Its deliveries have left the log, and creating them again would send it again.
    if (!type || expiresAt <= Date.now()) continue;

    const recipients = mailer?.recipientsOf(run, event) ?? [];
    const receivers = [
      ...webhookReceivers(run, registered, type, at),
      ...recipients.map((recipient) => ({ endpoint_id: MAIL_ENDPOINT, recipient })),
    ];
    const eventId = eventIdOf(runId, number);
    for (const receiver of receivers) {
      await deliveries.create({
        id: deliveryIdOf(engine.store, { id: eventId, at, runId }, receiver),
        tenant: run.tenant,
        run_id: runId,
        event_id: eventId,
        event_type: type,
        eventNumber: number,
        ...receiver,
        status: "pending",
        attempts: [],
        failures: 0,
        next_attempt_at: iso(at),
        created_at: iso(at),
        expires_at: iso(expiresAt),
      });
    }
  }
}
