import { randomUUID } from "node:crypto";
import { Delivery } from "@tripmate/contracts";
import { commit, readPage, type Paging, type RedisCommand } from "@tripmate/engine";
import {
  hashJson,
  partitionOf,
  sha256,
  splitKey,
  type Keyspace,
  type Store,
} from "@tripmate/platform";
import { z } from "zod";

/** One event on its way to one receiver. It holds no text: the body is built from the run. */
const StoredDelivery = Delivery.extend({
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

type Filters = Partial<Record<"run_id" | "endpoint_id" | "status", string | undefined>>;

/** Ids begin with the event's time, which orders the log and lets it be trimmed. */
const idFrom = (time: number) => `dlv_${time.toString(16).padStart(12, "0")}`;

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
    const id = idFrom(event.at) + digest.slice(0, 20);
    if (partitionOf(keyspace, id) === partition) return id;
    digest = sha256(digest);
  }
}

export function viewDelivery(stored: StoredDelivery): Delivery {
  const { tenant, eventNumber, failures, redeliveryAsked, sending, ...delivery } = stored;
  return delivery;
}

export type DeliveryLog = ReturnType<typeof createDeliveryLog>;

export function createDeliveryLog(store: Store) {
  const dueKey = splitKey(store, "webhooks:due");
  const keyOf = (id: string) => `${partitionOf(store, id)}:webhooks:delivery:${id}`;
  const logOf = (tenant: string, runId?: string) =>
    splitKey(store, `webhooks:log:${tenant}${runId ? `:${sha256(runId)}` : ""}`);

  async function read(id: string) {
    const [token, stored] = await store.redis.hmget(keyOf(id), "token", "delivery");
    return token && stored ? { token, delivery: StoredDelivery.parse(JSON.parse(stored)) } : null;
  }

  async function write(delivery: StoredDelivery, expected: string, more: RedisCommand[] = []) {
    const { id, next_attempt_at, expires_at } = delivery;
    const key = keyOf(id);
    const due = dueKey.partFor(id);
    const token = randomUUID();
    const writes: RedisCommand[] = [
      ["HSET", key, "token", token, "delivery", JSON.stringify(delivery)],
      ["PEXPIREAT", key, Date.parse(expires_at)],
      next_attempt_at ? ["ZADD", due, Date.parse(next_attempt_at), id] : ["ZREM", due, id],
      ...more,
    ];
    return (await commit(store, { key, expected, token, writes })).outcome === "won";
  }

  return {
    dueKey,

    async find(id: string): Promise<StoredDelivery | null> {
      return (await read(id))?.delivery ?? null;
    },

    /** Does nothing if the delivery exists. */
    async create(delivery: StoredDelivery): Promise<void> {
      const { id, tenant, run_id, created_at, expires_at } = delivery;
      const keptMs = Date.parse(expires_at) - Date.parse(created_at);
      const logs = [logOf(tenant), logOf(tenant, run_id)].map((log) => log.partFor(id));
      const listing = logs.flatMap((key): RedisCommand[] => [
        ["ZADD", key, 0, id],
        ["ZREMRANGEBYLEX", key, "-", `(${idFrom(Date.now() - keptMs)}`],
        ["PEXPIRE", key, keptMs],
      ]);
      await write(delivery, "", listing);
    },

    /** Null if the delivery has expired, or if `edit` gives null to leave it as it is. */
    async update(id: string, edit: (delivery: StoredDelivery) => StoredDelivery | null) {
      for (let current = await read(id); current; current = await read(id)) {
        const edited = edit(current.delivery);
        if (!edited) return null;
        if (await write(edited, current.token)) return edited;
      }
      return null;
    },

    list(tenant: string, { run_id, endpoint_id, status, ...paging }: Filters & Paging) {
      return readPage(store, logOf(tenant, run_id), paging, async (id) => {
        const delivery = (await read(id))?.delivery;
        if (!delivery || (status && delivery.status !== status)) return null;
        return !endpoint_id || delivery.endpoint_id === endpoint_id ? delivery : null;
      });
    },
  };
}
