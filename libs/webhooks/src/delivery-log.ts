// Redis is right about any delivery that it holds. With an archive, one that is no longer owed
// moves there after a while, and comes back if it is changed.
import { randomUUID } from "node:crypto";
import type { DeliveryArchive, DeliveryVersion } from "@tripmate/archive";
import {
  commit,
  lastOfBoth,
  pageFrom,
  readLastIds,
  type Guard,
  type Paging,
  type RedisCommand,
} from "@tripmate/engine";
import { partitionOf, sha256, splitKey, type Store } from "@tripmate/platform";
import { firstIdAt, StoredDelivery } from "./deliveries.ts";

type Filters = Partial<Record<"run_id" | "endpoint_id" | "status", string | undefined>>;

/** A caller may name anything, and the database refuses some characters. */
const DELIVERY_ID = /^\w+$/;

const deliveryIn = ({ json }: DeliveryVersion) => StoredDelivery.parse(JSON.parse(json));

export type DeliveryLog = ReturnType<typeof createDeliveryLog>;

export function createDeliveryLog(store: Store, archive: DeliveryArchive | null = null) {
  const dueKey = splitKey(store, "webhooks:due");
  const settledKey = splitKey(store, "webhooks:settled");
  const keyOf = (id: string) => `${partitionOf(store, id)}:webhooks:delivery:${id}`;
  const tenantLog = (tenant: string) => splitKey(store, `webhooks:log:${tenant}`);
  /** It keeps the ids of archived deliveries too, so that creating one never needs the database. */
  const runLog = (tenant: string, runId: string) =>
    splitKey(store, `webhooks:log:${tenant}:${sha256(runId)}`);

  async function readFromRedis(id: string): Promise<DeliveryVersion | null> {
    const [token, json] = await store.redis.hmget(keyOf(id), "token", "delivery");
    return token && json ? { id, token, json } : null;
  }

  /** The token is that of its key in Redis, and so "" for an archived one. */
  async function read(id: string) {
    if (!DELIVERY_ID.test(id)) return null;
    const held = await readFromRedis(id);
    const version = held ?? (await archive?.deliveries.read([id]))?.[0];
    return version ? { token: held?.token ?? "", delivery: deliveryIn(version) } : null;
  }

  /** With one question to the database, for those that Redis does not hold. */
  async function readBatch(ids: string[], from: DeliveryArchive | null) {
    const held = await Promise.all(ids.map(readFromRedis));
    const archived = await from?.deliveries.read(ids.filter((_, at) => !held[at]));
    const versions = [...held.filter((each) => each !== null), ...(archived ?? [])];
    return new Map(versions.map((version) => [version.id, version]));
  }

  function listing({ id, tenant, run_id, created_at, expires_at }: StoredDelivery) {
    const keptMs = Date.parse(expires_at) - Date.parse(created_at);
    const logs = [tenantLog(tenant), runLog(tenant, run_id)].map((log) => log.partFor(id));
    return logs.flatMap((key): RedisCommand[] => [
      ["ZADD", key, 0, id],
      ["ZREMRANGEBYLEX", key, "-", `(${firstIdAt(Date.now() - keptMs)}`],
      ["PEXPIRE", key, keptMs],
    ]);
  }

  /** For one that comes back from the archive. It never shortens the life of the log. */
  function relisting({ id, tenant, expires_at }: StoredDelivery): RedisCommand[] {
    const log = tenantLog(tenant).partFor(id);
    return [
      ["ZADD", log, 0, id],
      ["PEXPIREAT", log, Date.parse(expires_at), "NX"],
      ["PEXPIREAT", log, Date.parse(expires_at), "GT"],
    ];
  }

  /** When its next attempt is due, or else when it moves. */
  function scheduling({ id, next_attempt_at, expires_at }: StoredDelivery): RedisCommand[] {
    const due = dueKey.partFor(id);
    if (next_attempt_at) return [["ZADD", due, Date.parse(next_attempt_at), id]];
    if (!archive) return [["ZREM", due, id]];
    const moveAt = Math.min(Date.now() + archive.afterMs, Date.parse(expires_at));
    return [
      ["ZREM", due, id],
      ["ZADD", settledKey.partFor(id), moveAt, id],
    ];
  }

  async function write(
    delivery: StoredDelivery,
    expected: string,
    more: RedisCommand[],
    guards: Guard[] = [],
  ) {
    const key = keyOf(delivery.id);
    const token = randomUUID();
    const writes: RedisCommand[] = [
      ["HSET", key, "token", token, "delivery", JSON.stringify(delivery)],
      ["PEXPIREAT", key, Date.parse(delivery.expires_at)],
      ...scheduling(delivery),
      ...more,
    ];
    return (await commit(store, { key, expected, token, guards, writes })).outcome === "won";
  }

  return {
    dueKey,
    /** Deliveries that are no longer owed, by when they move to the archive. */
    settledKey,

    async find(id: string): Promise<StoredDelivery | null> {
      return (await read(id))?.delivery ?? null;
    },

    /** Does nothing if the delivery exists, in either store. */
    async create(delivery: StoredDelivery): Promise<void> {
      const { id, tenant, run_id } = delivery;
      const log = runLog(tenant, run_id).partFor(id);
      const guard: Guard = { name: "made", read: ["ZLEXCOUNT", log, `[${id}`, `[${id}`], limit: 1 };
      await write(delivery, "", listing(delivery), [guard]);
    },

    /** Null if the delivery has expired, or if `edit` gives null to leave it as it is. */
    async update(id: string, edit: (delivery: StoredDelivery) => StoredDelivery | null) {
      for (let current = await read(id); current; current = await read(id)) {
        const edited = edit(current.delivery);
        if (!edited) return null;
        const more = current.token === "" ? relisting(edited) : [];
        if (await write(edited, current.token, more)) return edited;
      }
      return null;
    },

    list(tenant: string, { run_id, endpoint_id, status, ...paging }: Filters & Paging) {
      // What is pending is never archived, so that list outlasts the database.
      const from = status === "pending" ? null : archive;
      const log = run_id ? runLog(tenant, run_id) : tenantLog(tenant);
      let batch = new Map<string, DeliveryVersion>();
      async function readIds(cursor: string | null, count: number) {
        const inRedis = await readLastIds(store, log, cursor, count);
        const archived = run_id ? [] : await from?.deliveries.readIds(tenant, cursor, count);
        const ids = lastOfBoth(inRedis, archived ?? [], count);
        batch = await readBatch(ids, from);
        return ids;
      }
      function matching(id: string): StoredDelivery | null {
        const version = batch.get(id);
        const delivery = version && deliveryIn(version);
        if (!delivery || (status && delivery.status !== status)) return null;
        return !endpoint_id || delivery.endpoint_id === endpoint_id ? delivery : null;
      }
      return pageFrom(readIds, paging, (id) => Promise.resolve(matching(id)));
    },

    /** Copies a settled delivery to the archive, and then takes it out of Redis. Gives a time to try again. */
    async moveOut(id: string): Promise<number | null> {
      if (!archive) return null;
      // In this order, so that what is read from Redis is no older than the copy that it replaces.
      const [archived] = await archive.deliveries.read([id]);
      const held = await readFromRedis(id);
      if (!held) return null;
      const { tenant, next_attempt_at, expires_at } = deliveryIn(held);
      if (next_attempt_at) return null;
      const copy = { ...held, tenant, expiresAt: new Date(expires_at) };
      if (!(await archive.deliveries.put(copy, archived?.token ?? null))) return Date.now();
      const key = keyOf(id);
      const writes: RedisCommand[] = [
        ["DEL", key],
        ["ZREM", tenantLog(tenant).partFor(id), id],
      ];
      // A commit that came between has set a time of its own.
      await commit(store, { key, expected: held.token, token: "", writes });
      return null;
    },
  };
}
