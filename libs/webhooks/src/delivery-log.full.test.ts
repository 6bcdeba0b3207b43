import { openArchive } from "@tripmate/archive";
import { createLogger, newId } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { startTestPostgres } from "@tripmate/testing/postgres";
import { findKeys } from "@tripmate/testing/redis";
import { startTestCluster } from "@tripmate/testing/redis-cluster";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { deliveryIdOf } from "./deliveries.ts";
import { createDeliveryLog } from "./delivery-log.ts";

const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
const iso = (time) => new Date(time).toISOString();
let postgres, cluster, shared;

beforeAll(async () => {
  [postgres, cluster] = await Promise.all([startTestPostgres(), startTestCluster()]);
  shared = await openStore({ REDIS_URL: cluster.url }, log);
}, 600_000);
afterAll(async () => {
  shared?.close();
  await Promise.all([postgres?.close(), cluster?.close()]);
});

const delivered = (delivery) => ({ ...delivery, status: "delivered", next_attempt_at: null });
const owedAgain = (delivery) => ({ ...delivery, status: "pending", next_attempt_at: iso(0) });

/** A log under a prefix of its own, with `count` pending deliveries, each of another run. */
async function open(count) {
  const store = { ...shared, prefix: newId("test") };
  const archiveAt = (url) =>
    openArchive({ env: { TRIPMATE_DATABASE_URL: url }, store, log }, undefined);
  const archive = archiveAt(postgres.url);
  onTestFinished(() => archive.tables.close());
  const deliveries = createDeliveryLog(store, archive);
  const made = Array.from({ length: count }, (_, age) => {
    const event = { id: newId("evt"), at: Date.now() - age * 1000, runId: newId("run") };
    return {
      id: deliveryIdOf(store, event, { endpoint_id: null }),
      tenant: "acme",
      run_id: event.runId,
      event_id: event.id,
      event_type: "run.completed",
      eventNumber: 1,
      endpoint_id: null,
      status: "pending",
      attempts: [],
      failures: 0,
      next_attempt_at: iso(event.at),
      created_at: iso(event.at),
      expires_at: iso(event.at + 3_600_000),
    };
  });
  for (const delivery of made) await deliveries.create(delivery);
  return {
    store,
    archive,
    deliveries,
    made,
    duringOutage: createDeliveryLog(store, archiveAt(postgres.url.replace("@", "-wrong@"))),
    async settleAndMove({ id }, edit = delivered) {
      await deliveries.update(id, edit);
      await deliveries.moveOut(id);
    },
    inRedis: async () => (await findKeys(store, `${store.prefix}:*:delivery:*`)).length,
  };
}

async function listAll(deliveries, filters = {}, tenant = "acme") {
  const { found, next } = await deliveries.list(tenant, { ...filters, limit: 2 });
  return next
    ? [...found, ...(await listAll(deliveries, { ...filters, cursor: next }, tenant))]
    : found;
}

test("settled deliveries leave Redis, pending ones stay, and the log reads as one", async () => {
  const { deliveries, made, settleAndMove, inRedis } = await open(5);
  const [first, second, third, fourth, fifth] = made;
  for (const each of [first, third, fourth]) await settleAndMove(each);
  await deliveries.moveOut(second.id);

  expect(await inRedis()).toBe(2);
  const all = [delivered(first), second, delivered(third), delivered(fourth), fifth];
  expect(await listAll(deliveries)).toEqual(all);
  expect(await listAll(deliveries, { status: "pending" })).toEqual([second, fifth]);
  expect(await listAll(deliveries, { run_id: third.run_id })).toEqual([delivered(third)]);
  expect(await listAll(deliveries, {}, "other")).toEqual([]);
  expect(await deliveries.find("dlv_\0")).toBeNull();
});

test("without the database, an archived delivery is not made again, and a new one is", async () => {
  const { deliveries, duringOutage, made, settleAndMove } = await open(1);
  const [sent] = made;
  await settleAndMove(sent);
  const event = { id: newId("evt"), at: Date.now(), runId: sent.run_id };
  const fresh = { ...sent, id: deliveryIdOf(shared, event, sent), event_id: event.id };

  for (const each of [sent, fresh]) await duringOutage.create(each);
  expect(await listAll(duringOutage, { status: "pending" })).toEqual([fresh]);
  await expect(listAll(duringOutage)).rejects.toThrow("cannot use the archive");
  expect(await deliveries.find(sent.id)).toEqual(delivered(sent));
});

test("nothing leaves Redis that the database has not taken", async () => {
  const { deliveries, duringOutage, made, inRedis } = await open(1);
  await deliveries.update(made[0].id, delivered);
  await expect(duringOutage.moveOut(made[0].id)).rejects.toThrow("cannot use the archive");
  expect(await inRedis()).toBe(1);
});

test("an archived delivery that is asked for again is owed, and listed once", async () => {
  const { store, deliveries, made, settleAndMove } = await open(1);
  const [{ id }] = made;
  await settleAndMove({ id });
  const again = await deliveries.update(id, owedAgain);
  expect(await store.redis.zscore(deliveries.dueKey.partFor(id), id)).toBe("0");
  expect(await listAll(deliveries)).toEqual([again]);
  expect(await listAll(deliveries, { status: "pending" })).toEqual([again]);
});

test.each([
  ["is asked for again", "pending", ({ deliveries }, id) => deliveries.update(id, owedAgain)],
  [
    "changes, and another mover takes it",
    "failed",
    ({ settleAndMove }, id) => settleAndMove({ id }, (each) => ({ ...each, status: "failed" })),
  ],
])("a slow mover undoes nothing when the delivery %s", async (_, status, meanwhile) => {
  const opened = await open(1);
  const { archive, deliveries, made, settleAndMove } = opened;
  const [{ id }] = made;
  const put = archive.deliveries.put.bind(archive.deliveries);
  vi.spyOn(archive.deliveries, "put").mockImplementationOnce(async (...args) => {
    await meanwhile(opened, id);
    return put(...args);
  });
  await settleAndMove({ id });
  expect(await listAll(deliveries)).toMatchObject([{ id, status }]);
});

test("an expired delivery is hidden, and then deleted", async () => {
  const { store, archive, deliveries, made, settleAndMove } = await open(1);
  const table = `"${store.prefix}".deliveries`;
  await settleAndMove(made[0]);
  await postgres.sql(`UPDATE ${table} SET expires_at = now() - interval '1 minute'`);
  expect(await listAll(deliveries)).toEqual([]);
  await archive.tables.deleteExpired();
  expect(await postgres.sql(`SELECT count(*) FROM ${table}`)).toBe("0");
});
