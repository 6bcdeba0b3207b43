import { endRun, Engine, readPolicy, readRunPage } from "@tripmate/engine";
import { essayWorkflow } from "@tripmate/engine/essay.fixture";
import { createLogger, newId, partitionOf } from "@tripmate/platform";
import { openStore } from "@tripmate/platform/store";
import { startTestPostgres } from "@tripmate/testing/postgres";
import { findKeys, startTestRedis } from "@tripmate/testing/redis";
import { startTestCluster } from "@tripmate/testing/redis-cluster";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openArchive } from "./archive.ts";
import { ArchivingRunStore } from "./archiving-run-store.ts";
import { Database } from "./database.ts";
import { findEndedRuns, moveIfDue } from "./mover.ts";
import { Tables } from "./tables.ts";

const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
const AWKWARD = "nul \0, half \ud83d, whole 🧳, \\x00 and ' $1\nnext";
let postgres;

beforeAll(async () => (postgres = await startTestPostgres()), 600_000);
afterAll(() => postgres?.close());

test("replicas that migrate at the same moment all succeed, and migrate once", async () => {
  const replicas = Array.from({ length: 6 }, () => new Database(postgres.url, "My-fleet", log));
  onTestFinished(() => replicas.forEach((replica) => replica.close()));
  await Promise.all(replicas.map((replica) => new Tables(replica).ping()));
  expect(await postgres.sql('SELECT count(*) FROM "My-fleet".migrations')).toBe("2");
});

test.each(["mysql://db/trips", "postgres://me:12/34@db/trips", "postgres://me:a#b@db"])(
  "the URL %s is refused by name",
  (url) => {
    const host = { env: { TRIPMATE_DATABASE_URL: url }, store: { prefix: "p" }, log };
    expect(() => openArchive(host, {})).toThrow(/^TRIPMATE_DATABASE_URL: must be like/);
  },
);

/** Holds the next call of a method, `before` or `after` it does its work, until it is released. */
function hold(object, method, when) {
  const original = object[method].bind(object);
  let arrive, release;
  const reached = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (release = resolve));
  vi.spyOn(object, method).mockImplementationOnce(async (...args) => {
    const result = when === "after" ? await original(...args) : undefined;
    arrive();
    await released;
    return when === "after" ? result : original(...args);
  });
  return { reached, release };
}

describe.each([
  ["one Redis", startTestRedis],
  ["a cluster", startTestCluster],
])("on %s", (_, startRedis) => {
  let redis, shared;

  beforeAll(async () => {
    redis = await startRedis();
    shared = await openStore({ REDIS_URL: redis.url }, log);
  });
  afterAll(async () => {
    shared?.close();
    await redis?.close();
  });

  /** An engine with the archive and one without, under a prefix of their own. */
  function open() {
    const store = { ...shared, prefix: newId("test") };
    const keyOf = (kind, id) => `${partitionOf(store, id)}:${kind}:${id}`;
    const workflow = {
      ...essayWorkflow,
      indexes: ({ status }) => ["all", status],
      ownedKeys: ({ id }) => [keyOf("owned", id)],
    };
    const env = { TRIPMATE_DATABASE_URL: postgres.url, TRIPMATE_ARCHIVE_AFTER_SECONDS: "0" };
    const archive = openArchive(
      { env, store, log },
      {
        recordsOf: ({ id }) => ({ [id]: keyOf("record", id) }),
        summaryOf: ({ run }) => ({ terms: [run.status], figures: null }),
        holdsEndedRuns: (index) => index !== "queued",
      },
    );
    const parts = { store, workflow, log, policy: readPolicy({}) };
    const runs = new ArchivingRunStore(store, workflow, parts.policy, archive);
    const [engine, plain] = [new Engine({ ...parts, runs }), new Engine(parts)];
    onTestFinished(async () => {
      await Promise.all([engine.queues.close(), plain.queues.close()]);
      archive.tables.close();
    });

    const end = (id, ending, by = engine) =>
      by.update(id, ({ run }, context) => endRun(run, ending, context));
    return {
      engine,
      plain,
      runs,
      tables: archive.tables,
      keyOf,
      end,
      move: (id) => moveIfDue(runs, id),
      isInRedis: async (id) => (await plain.runs.read(id)) !== null,
      statusOf: async (id) => (await runs.readRecord(id))?.status ?? "gone",
      list: (index, paging = { limit: 100 }) => readRunPage(runs, index, paging, async (id) => id),
      async failed(by = engine) {
        const id = newId("run");
        const writes = [
          ["SET", keyOf("owned", id), id],
          ["SET", keyOf("record", id), "decided", "PX", 3_600_000],
        ];
        const state = { done: [AWKWARD], accepted: false };
        await by.start({ id, tenant: "acme", state, meta: null, writes });
        await end(id, "failed", by);
        return id;
      },
    };
  }

  test("a run reads the same after its move, and leaves only the key that it owns", async () => {
    const { runs, failed, move, keyOf } = open();
    const id = await failed();
    const readAll = async () => {
      const { state, ...snapshot } = await runs.read(id);
      const record = await runs.readKept({ id, key: keyOf("record", id) });
      return { snapshot, state: state(), record, events: await runs.readEvents(id, 1) };
    };
    const before = await readAll();
    expect(before).toMatchObject({ state: { done: [AWKWARD] }, record: "decided" });

    await move(id);
    expect(await readAll()).toEqual(before);
    expect(await findKeys(shared, `*:${id}`)).toEqual([keyOf("owned", id)]);
    expect(await shared.redis.pexpiretime(keyOf("owned", id))).toBe(before.snapshot.run.expiresAt);
  });

  test("pages hold each run once, in order, while runs move between them", async () => {
    const { failed, move, list } = open();
    const ids = [];
    while (ids.length < 9) ids.unshift(await failed());
    await Promise.all([ids[1], ids[4], ids[8]].map(move));
    const first = await list("all", { limit: 4 });
    await Promise.all([ids[3], ids[5]].map(move));
    const second = await list("all", { limit: 5, cursor: first.next });
    expect([...first.found, ...second.found]).toEqual(ids);
    expect(second.next).toBeNull();
  });

  test("an archived run is retried once, whoever asks, and then moves again", async () => {
    const { engine, runs, failed, move, end, list, keyOf, isInRedis } = open();
    const id = await failed();
    await move(id);
    const retries = await Promise.all([1, 2, 3, 4].map(() => engine.retry(id)));
    expect(retries.filter(({ changed }) => changed)).toHaveLength(1);
    expect(await shared.redis.pttl(keyOf("owned", id))).toBe(-1);
    await expect.poll(() => runs.countIndex("failed")).toBe(0);

    await end(id, "completed");
    await move(id);
    expect(await isInRedis(id)).toBe(false);
    expect((await list("completed")).found).toEqual([id]);
    const types = (await runs.readEvents(id, 0)).map(({ type }) => type);
    expect(types).toEqual(["run.queued", "run.failed", "run.queued", "run.completed"]);
  });

  describe.each(["before", "after"])("while a mover hangs %s its copy", (when) => {
    async function hangingMover() {
      const parts = open();
      const id = await parts.failed();
      const { reached, release } = hold(parts.tables, "put", when);
      const moving = parts.move(id);
      await reached;
      return { ...parts, id, wake: () => (release(), moving) };
    }

    test("a retry stands", async () => {
      const { engine, runs, id, wake, statusOf } = await hangingMover();
      await engine.retry(id);
      await wake();
      expect([await statusOf(id), await runs.countIndex("failed")]).toEqual(["queued", 0]);
    });

    test("a deletion stands, even once Redis has forgotten it", async () => {
      const { engine, runs, id, wake, statusOf, list, keyOf } = await hangingMover();
      await engine.delete(id);
      await shared.redis.del(runs.keys.run(id));
      await wake();
      expect([await statusOf(id), (await list("all")).found]).toEqual(["gone", []]);
      expect(await findKeys(shared, `*:${id}`)).toEqual([]);
      expect(await runs.readKept({ id, key: keyOf("record", id) })).toBe("decided");
    });

    test("a later ending that another mover archives stands", async () => {
      const { engine, id, wake, statusOf, end, move, list } = await hangingMover();
      await engine.retry(id);
      await end(id, "completed");
      await move(id);
      await wake();
      expect([await statusOf(id), (await list("failed")).found]).toEqual(["completed", []]);
    });
  });

  test.each([
    ["gone", ({ engine }, id) => engine.delete(id)],
    [
      "completed",
      async ({ engine, end, move }, id) => {
        await engine.retry(id);
        await end(id, "completed");
        await move(id);
      },
    ],
  ])("a retry that hangs does not bring back a run that is %s by now", async (status, act) => {
    const parts = open();
    const id = await parts.failed();
    await parts.move(id);
    const snapshot = await parts.runs.read(id);
    const { reached, release } = hold(parts.tables, "readFields", "after");
    const bringing = parts.runs.transfers.bringBack(snapshot);
    await reached;
    await act(parts, id);
    release();
    expect([await bringing, await parts.statusOf(id)]).toEqual([false, status]);
  });

  test("whatever is done at once, a run ends up deleted, retried once or as it was", async () => {
    const { engine, runs, failed, move, statusOf, list } = open();
    const acts = { move, retry: (id) => engine.retry(id), delete: (id) => engine.delete(id) };
    const lane = fc.array(fc.constantFrom("move", "move", "retry", "delete"), { maxLength: 2 });
    const property = fc.asyncProperty(fc.array(lane, { maxLength: 4 }), async (lanes) => {
      const id = await failed();
      const inTurn = async (names) => {
        for (const name of names) await acts[name](id);
      };
      await Promise.all(lanes.map(inTurn));
      const done = lanes.flat();
      const kept = done.includes("retry") ? ["queued", 3] : ["failed", 2];
      const outcome = [await statusOf(id), (await runs.readEvents(id, 0)).length];
      expect(outcome).toEqual(done.includes("delete") ? ["gone", 0] : kept);
      expect((await list("all")).found.includes(id)).toBe(!done.includes("delete"));
    });
    await fc.assert(property, { seed: 16, numRuns: 60 });
  });

  test("a run that ended with no archive is found", async () => {
    const { engine, plain, runs, failed } = open();
    const id = await failed(plain);
    const dueAt = () => shared.redis.zscore(runs.keys.due("archive").partFor(id), id);
    expect(await dueAt()).toBeNull();
    await findEndedRuns(engine, new AbortController().signal);
    expect(Number((await dueAt()) ?? Infinity)).toBeLessThanOrEqual(Date.now());
  });

  test("retention hides a run at once, and deletes its rows and then its record's", async () => {
    const { engine, tables, failed, move, statusOf } = open();
    const schema = engine.store.prefix;
    const counts = ["runs", "listings", "summaries", "records"].map(
      (t) => `(SELECT count(*) FROM ${schema}.${t})`,
    );
    const [expiring, kept] = [await failed(), await failed()];
    await Promise.all([expiring, kept].map(move));
    for (const [table, rows] of [
      ["runs", "1|2|1|2"],
      ["records", "1|2|1|1"],
    ]) {
      await postgres.sql(
        `UPDATE ${schema}.${table} SET expires_at = now() WHERE id = '${expiring}'`,
      );
      expect([await statusOf(expiring), await statusOf(kept)]).toEqual(["gone", "failed"]);
      await tables.deleteExpired();
      expect(await postgres.sql(`SELECT ${counts.join()}`)).toBe(rows);
    }
  });
});
