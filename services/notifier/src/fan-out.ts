import { USUAL_WEBHOOK_EVENTS, WebhookEventType } from "@tripmate/contracts";
import { deliveryIdOf, type DeliveryLog, type EndpointStore } from "@tripmate/webhooks";
import { eventIdOf, iso, type TripEngine } from "@tripmate/workflow";

export interface Mailroom {
  engine: TripEngine;
  endpoints: EndpointStore;
  deliveries: DeliveryLog;
}

/** Creates a delivery for each of a run's events and receivers. Doing it again adds only new ones. */
export async function fanOut(
  { engine, endpoints, deliveries }: Mailroom,
  runId: string,
): Promise<void> {
  const run = (await engine.runs.read(runId))?.run;
  if (!run) return;
  const registered = (await endpoints.list(run.tenant)).filter(({ disabled }) => !disabled);
  if (registered.length === 0 && !run.meta.callbackUrl) return;

  for (const { type: name, at, number } of await engine.runs.readEvents(runId, 0)) {
    const type = WebhookEventType.safeParse(name).data;
    const expiresAt = at + engine.policy.retentionMs;
    // Its deliveries have left the log, and creating them again would send it again.
    if (!type || expiresAt <= Date.now()) continue;

    const listening = registered
      .filter(
        ({ events, created_at }) =>
          (events ?? USUAL_WEBHOOK_EVENTS).includes(type) && Date.parse(created_at) <= at,
      )
      .map(({ id }) => id);
    const eventId = eventIdOf(runId, number);
    const isForCallback = run.meta.callbackUrl && USUAL_WEBHOOK_EVENTS.includes(type);
    for (const endpointId of isForCallback ? [null, ...listening] : listening) {
      await deliveries.create({
        id: deliveryIdOf(engine.store, { id: eventId, at, runId }, endpointId),
        tenant: run.tenant,
        run_id: runId,
        event_id: eventId,
        event_type: type,
        eventNumber: number,
        endpoint_id: endpointId,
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
