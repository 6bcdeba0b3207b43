import { Delivery } from "@tripmate/contracts";
import { hashJson, partitionOf, sha256, type Keyspace } from "@tripmate/platform";
import { z } from "zod";

/** One event on its way to one receiver. It holds no text: the body is built from the run. */
export const StoredDelivery = Delivery.extend({
  tenant: z.string(),
  /** The event's place in its run's history. */
  eventNumber: z.number(),
  /** Failed attempts since it was created or last redelivered. */
  failures: z.number(),
  /** From a request to redeliver until the attempt that it causes begins. */
  redeliveryAsked: z.literal(true).optional(),
  /** The attempt under way. It is stored before its request is sent. */
  sending: Delivery.shape.attempts.element.pick({ at: true, redelivery: true }).optional(),
});
export type StoredDelivery = z.infer<typeof StoredDelivery>;

export type Receiver = Pick<Delivery, "endpoint_id" | "recipient">;

/** Ids begin with the event's time, which orders the log and lets it be trimmed. */
export const firstIdAt = (time: number) => `dlv_${time.toString(16).padStart(12, "0")}`;

/**
 * The same for the same event and receiver, so that creating a delivery twice makes one. It is in
 * its run's partition, or else a failover could lose it and keep the run's note that it was made.
 */
export function deliveryIdOf(
  keyspace: Keyspace,
  event: { id: string; at: number; runId: string },
  { endpoint_id, recipient }: Receiver,
): string {
  const partition = partitionOf(keyspace, event.runId);
  const receiver = recipient ? hashJson(recipient) : (endpoint_id ?? "callback");
  let digest = sha256(`${event.id} ${receiver}`);
  for (;;) {
    const id = firstIdAt(event.at) + digest.slice(0, 20);
    if (partitionOf(keyspace, id) === partition) return id;
    digest = sha256(digest);
  }
}

export function viewDelivery(stored: StoredDelivery): Delivery {
  const { tenant, eventNumber, failures, redeliveryAsked, sending, ...delivery } = stored;
  return delivery;
}
