import { TripMateClient } from "@tripmate/client";
import { keysFor } from "@tripmate/engine/keys";
import { partitionOf } from "@tripmate/platform";
import { startModel } from "@tripmate/testing/model";
import { startReceiver } from "@tripmate/testing/receiver";
import { startTestCluster } from "@tripmate/testing/redis-cluster";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { useProject } from "../agents/project.fixture.ts";
import { collect, useApi } from "../api/api.fixture.ts";
import { eventsOf, park, TRIP } from "../approvals.fixture.ts";
import { openThread } from "../assistant/chat.fixture.ts";
import { approve, eventually } from "./faults.fixture.ts";

const RIGHTS = "~tripmate:* &tripmate:* +@all -@dangerous +info".split(" ");
const POEM = { query: "Write me a python script" };

const project = useProject();
const receiver = await startReceiver();
const model = await startModel({ handler: tripModel });
afterAll(() => Promise.all([receiver.close(), model.close()]));
const cluster = await startTestCluster({
  masters: 3,
  replicas: 1,
  nodeTimeoutMs: 3000,
  args: ["--user", "fleet", "on", ">watchword", ...RIGHTS],
});
const { fleet, send } = await useApi({
  redis: cluster,
  env: {
    ...model.env,
    REDIS_URL: cluster.url.replace("//", "//fleet:watchword@"),
    TRIPMATE_WEBHOOK_ALLOW: receiver.host,
    TRIPMATE_LOCK_SECONDS: "3",
  },
});
const { client } = fleet;
const operator = await fleet.clientFor({ tenant: "ops", role: "operator" });
const keys = keysFor(fleet.store, "trip");

const times = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(n)));
const queueNamed = async (name) =>
  (await operator.call("listQueues")).data.find((queue) => queue.name === name);
/** Master by master. The fleet's own user may not list keys. */
const storedKeys = async (pattern) => {
  const found = (await cluster.masters()).map((master) => master.call("KEYS", pattern));
  return Promise.all(found);
};

async function listAll(as, route, query = {}) {
  const { data, next_cursor: cursor } = await as.call(route, { query: { ...query, limit: 7 } });
  const rest = cursor ? await listAll(as, route, { ...query, cursor }) : [];
  return [...data.map(({ id }) => id), ...rest];
}

async function whilePaused(name, act) {
  await operator.call("pauseQueue", { params: { name } });
  return act().finally(() => operator.call("resumeQueue", { params: { name } }));
}

test("a tenant's runs lie on every master, and are listed, counted and announced as one", async () => {
  const own = await fleet.clientFor({ tenant: "spread" });
  const callback_url = `${receiver.url}/spread`;
  const submitted = await whilePaused("supervisor", async () => {
    const runs = await times(40, () => own.submit({ ...POEM, callback_url }));
    expect(await queueNamed("supervisor")).toMatchObject({ waiting: 40, workers: 1 });
    return runs;
  });
  const ended = await Promise.all(submitted.map(({ id }) => own.wait(id)));
  const newestFirst = ended
    .map(({ id }) => id)
    .toSorted()
    .toReversed();

  for (const held of await storedKeys("*:index:spread:all")) expect(held).not.toEqual([]);
  expect(await listAll(own, "listRuns")).toEqual(newestFirst);
  expect(await listAll(own, "listRuns", { status: "blocked" })).toEqual(newestFirst);
  await receiver.waitForMany(40, ({ path }) => path === "/spread");
  expect(new Set(await listAll(own, "listDeliveries")).size).toBe(40);
});

test("a delivery lies beside its run, so that a failover cannot lose it alone", async () => {
  const own = await fleet.clientFor({ tenant: "beside" });
  await times(8, () => own.submit({ ...POEM, callback_url: `${receiver.url}/beside` }));
  await receiver.waitForMany(8, ({ path }) => path === "/beside");

  const { data } = await own.call("listDeliveries");
  expect(data).toHaveLength(8);
  for (const { id, run_id } of data) {
    const key = `${partitionOf(fleet.store, run_id)}:webhooks:delivery:${id}`;
    expect(await fleet.store.redis.exists(key)).toBe(1);
  }
});

test("the built-in queues lie on every master", async () => {
  await park(client);
  const counts = (await storedKeys("*:queue:*:meta")).map((held) => held.length);
  expect(counts).toEqual([4, 2, 3]);
});

test("a draft is streamed, decided and signed for, and deleting it leaves only its record", async () => {
  const own = await fleet.clientFor({ tenant: "whole" });
  const url = `${receiver.url}/whole`;
  await own.call("createEndpoint", { body: { url, events: ["run.completed"] } });
  const drafts = await times(3, () => park(own));
  const streams = drafts.map(({ id }) => collect(own.stream(id)));
  const runs = await Promise.all(drafts.map(({ id }) => approve({ client: own }, id)));

  for (const events of await Promise.all(streams)) expect(events.at(-1).type).toBe("run.completed");
  await receiver.waitForMany(3, ({ path }) => path === "/whole");
  const calls = runs.reduce((sum, { usage }) => sum + usage.model_calls, 0);
  expect(calls).toBeGreaterThan(0);
  expect((await own.call("getUsage")).total.model_calls).toBe(calls);
  expect((await storedKeys("*:tool:result:*")).flat()).not.toEqual([]);

  const [{ id, approval }] = drafts;
  await own.delete(id);
  expect((await storedKeys(`*${id}*`)).flat()).toEqual([]);
  const record = await own.call("getDecisionRecord", { params: { id: approval.id } });
  expect(record).toMatchObject({ run_id: id, status: "approved" });
});

test("a draft expires at its deadline", async () => {
  const { id } = await client.submit({ query: TRIP, approval: { timeout_seconds: 1 } });
  expect((await eventsOf(client, id)).at(-1).type).toBe("run.expired");
});

test("one idempotency key makes one run, until that run is deleted", async () => {
  const submit = (body = POEM) => client.submit(body, { idempotencyKey: "once" });
  const ids = new Set((await times(10, () => submit())).map(({ id }) => id));
  expect(ids.size).toBe(1);
  await expect(submit({ query: TRIP })).rejects.toMatchObject({ status: 422 });
  await client.delete([...ids][0]);
  expect(ids).not.toContain((await submit()).id);
});

test("simultaneous submissions meet the limit on runs in flight exactly", async () => {
  await operator.call("setLimits", { query: { tenant: "busy" }, body: { runs_in_flight: 3 } });
  const key = await fleet.createKey({ tenant: "busy" });
  const submit = (n) =>
    send("POST /v1/runs", { key, body: POEM, headers: { "idempotency-key": `k${n}` } });
  await whilePaused("supervisor", async () => {
    const statuses = (await times(20, submit)).map(({ status }) => status);
    expect(statuses.toSorted()).toEqual([...Array(3).fill(202), ...Array(17).fill(429)]);
    expect((await submit(statuses.indexOf(202))).status).toBe(202);
  });
});

test("requests are counted against the tenant's rate", async () => {
  const body = { requests_per_minute: 5 };
  await operator.call("setLimits", { query: { tenant: "chatty" }, body });
  const key = await fleet.createKey({ tenant: "chatty" });
  const replies = await times(8, () => send("GET /v1/me", { key }));
  expect(replies.filter(({ status }) => status === 429)).toHaveLength(3);
});

test("threads are listed by their last use, and go with their files", async () => {
  const own = await fleet.clientFor({ tenant: "talker" });
  const threads = [];
  while (threads.length < 10) threads.push(await openThread(own));
  const [first, ...others] = threads;
  await first.attach("notes.md", "Window seats");
  model.script({ content: "Noted." });
  expect((await first.ask("Hello")).content).toBe("Noted.");

  const byUse = [first, ...others.toReversed()].map(({ id }) => id);
  expect(await listAll(own, "listThreads")).toEqual(byUse);
  await own.call("deleteThread", { params: first.params });
  expect((await storedKeys(`*${first.id}*`)).flat()).toEqual([]);
});

test("an outside agent takes its step, and runs go on once it is removed", async () => {
  const worker = await fleet.serve([project.agent({ name: "visa_agent" })]);
  const request = { query: TRIP, agents: ["visa_agent"] };
  const statusOf = ({ steps }) => steps.find(({ name }) => name === "visa_agent").status;
  expect(statusOf(await park(client, request))).toBe("completed");

  await worker.stop();
  const waiting = times(3, () => park(client, request));
  await eventually(async () => expect((await queueNamed("visa-agent")).waiting).toBe(3));
  await operator.call("removeAgent", { params: { name: "visa_agent" } });
  expect((await waiting).map(statusOf)).toEqual(["failed", "failed", "failed"]);
});

test("one full master refuses new work, and shows in the metrics and to doctor", async () => {
  const [, master] = await cluster.masters();
  const used = Number(/used_memory:(\d+)/.exec(await master.call("INFO", "memory"))[1]);
  const limit = Math.round(used * 1.15);
  await master.call("CONFIG", "SET", "maxmemory", limit);
  onTestFinished(async () => {
    await master.call("CONFIG", "SET", "maxmemory", 0);
    await eventually(() => client.submit(POEM));
  });

  await eventually(async () => {
    expect((await send("POST /v1/runs", { body: POEM })).body.code).toBe("store_full");
  });
  const metrics = await (await fetch(`${fleet.service("gateway").opsUrl}/metrics`)).text();
  expect(metrics).toContain(`tripmate_redis_max_bytes ${limit}`);
  const { stdout } = await fleet.cli(["doctor", "--json"], { env: { TRIPMATE_MODEL: "" } });
  const found = Object.fromEntries(JSON.parse(stdout).checks.map((each) => [each.name, each]));
  expect(found).toMatchObject({
    "redis cluster": { status: "ok", detail: "3 masters hold 8, 8, 8 of the 24 partitions" },
    "redis memory": { status: "failed" },
    "redis rights": { status: "ok" },
  });
});

test("a commit is refused whole while its slot is half moved, and works after the move", async () => {
  const { id } = await park(client);
  const key = keys.run(id);
  const from = await cluster.masterOf(key);
  const masters = await cluster.masters();
  const to = masters.find((master) => master !== from);
  const slot = await from.call("CLUSTER", "KEYSLOT", key);
  const [fromId, toId] = await Promise.all([from, to].map((node) => node.call("CLUSTER", "MYID")));
  const move = (moved) => from.call("MIGRATE", "127.0.0.1", to.port, "", 0, 5000, "KEYS", ...moved);

  await to.call("CLUSTER", "SETSLOT", slot, "IMPORTING", fromId);
  await from.call("CLUSTER", "SETSLOT", slot, "MIGRATING", toId);
  await move([keys.events(id)]);
  expect((await send(`POST /v1/runs/${id}/cancel`)).body.code).toBe("store_unavailable");
  await move(await from.call("CLUSTER", "GETKEYSINSLOT", slot, 10_000));
  for (const node of new Set([to, from, ...masters])) {
    await node.call("CLUSTER", "SETSLOT", slot, "NODE", toId);
  }
  expect((await approve(fleet, id)).status).toBe("completed");
});

test("a worker that is redirected while it disconnects can still connect again", async () => {
  const key = `${partitionOf(fleet.store, "supervisor")}:absent`;
  const owner = await cluster.masterOf(key);
  const other = (await cluster.masters()).find((master) => master !== owner);
  const original = fleet.store.connect();
  const copy = original.duplicate([], { lazyConnect: true });
  onTestFinished(() => [original, copy].forEach((connection) => connection.disconnect()));
  await copy.connect();
  await Promise.all(copy.nodes().map((node) => node.ping()));

  // As after a failover, it believes that the slot is somewhere else.
  copy.slots[await owner.call("CLUSTER", "KEYSLOT", key)] = [`127.0.0.1:${other.port}`];
  const abandoned = copy.bzpopmin(key, 5);
  copy.disconnect();

  await expect(abandoned).rejects.toThrow("None of startup nodes is available");
  await copy.connect();
  expect(await copy.exists(key)).toBe(0);
});

test("a worker that connects again while the cluster is down is told once it is connected", async () => {
  const [struck, witness] = await cluster.masters();
  const replicas = cluster.nodes.filter((node) => node !== struck && node !== witness);
  const allowFailover = (nodes, isAllowed) =>
    Promise.all(
      nodes.map((node) =>
        node.call("CONFIG", "SET", "cluster-replica-no-failover", isAllowed ? "no" : "yes"),
      ),
    );
  await allowFailover(replicas, false);
  await struck.kill();
  for (const node of [witness, ...replicas]) {
    await eventually(async () =>
      expect(await node.call("CLUSTER", "INFO")).toContain("state:fail"),
    );
  }

  // BullMQ waits for jobs on such a copy, and connects it afresh when a wait overruns.
  const original = fleet.store.connect();
  const copy = original.duplicate([], { lazyConnect: true }).on("error", () => undefined);
  onTestFinished(() => [original, copy].forEach((connection) => connection.disconnect()));
  const connected = copy.connect();
  await new Promise((resolve) => copy.once("connect", resolve));
  await struck.start();
  await cluster.healthy();
  await allowFailover(replicas, true);

  await connected;
  expect((await eventually(() => park(client))).status).toBe("awaiting_approval");
});

// Last, since it leaves a master without a replica.
test("a master's failover loses no parked, queued or streamed run", async () => {
  const patient = new TripMateClient({ url: fleet.url, apiKey: fleet.key, retries: 50 });
  const parked = await times(3, () => park(client));
  const streams = parked.map(({ id }) => collect(patient.stream(id)));
  await operator.call("pauseQueue", { params: { name: "supervisor" } });
  const queued = await times(6, () => client.submit({ query: TRIP }));
  const doomed = await cluster.masterOf(partitionOf(fleet.store, "supervisor"));
  const workersConnection = fleet.store.connect();
  onTestFinished(() => workersConnection.disconnect());
  const doomedKey = `${partitionOf(fleet.store, "supervisor")}:probe`;
  await workersConnection.set(doomedKey, "kept");
  await cluster.replicated();

  await doomed.kill();
  expect((await send("GET /v1/runs")).body.code).toBe("store_unavailable");
  // A worker's command and a process that starts both wait for the new master.
  const [read, mastersOnceReady] = await Promise.all([
    workersConnection.get(doomedKey),
    fleet.serve(["approval"], { TRIPMATE_APPROVAL_PORT: "0" }).then(() => cluster.masters()),
  ]);
  expect(read).toBe("kept");
  expect(mastersOnceReady).toHaveLength(3);
  await cluster.healthy();
  await eventually(() => operator.call("resumeQueue", { params: { name: "supervisor" } }));

  const all = [...parked, ...queued];
  for (const run of await Promise.all(all.map(({ id }) => approve({ client: patient }, id)))) {
    expect(run.status).toBe("completed");
    expect(new Set(run.steps.map(({ name }) => name)).size).toBe(run.steps.length);
  }
  for (const events of await Promise.all(streams)) {
    expect(events.map(({ id }) => Number(id.split("_").at(-1)))).toEqual(
      events.map((_, n) => n + 1),
    );
    expect(events.at(-1).type).toBe("run.completed");
  }
  await eventually(async () => expect((await queueNamed("supervisor")).workers).toBe(1));
  expect(fleet.logs.text()).not.toMatch(/CROSSSLOT|NOPERM|watchword/);
});
