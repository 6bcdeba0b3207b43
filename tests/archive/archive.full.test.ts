import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { checkArchive } from "@tripmate/cli/doctor/archive";
import { endRun, Engine, readPolicy } from "@tripmate/engine";
import { createLogger, newId } from "@tripmate/platform";
import { startTestPostgres } from "@tripmate/testing/postgres";
import { startReceiver } from "@tripmate/testing/receiver";
import { findKeys } from "@tripmate/testing/redis";
import { createTripWorkflow } from "@tripmate/workflow";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { eventsOf, park, TRIP } from "../approvals.fixture.ts";
import { loadDump } from "../formats/dump.ts";
import { RECORDINGS } from "../formats/recording.ts";
import { startFleet } from "../harness/index.ts";

const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
const REQUEST = { query: TRIP, external_id: "früh 🧳", metadata: { note: "nul \0, half \ud83d" } };
let postgres, receiver, fleet, client, operatorKey, inRedis, archiving, completed, failed, before;

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const archived = (id) => until(async () => expect(await inRedis.runs.read(id)).toBeNull());

/** Without the client, which would try a 503 again. */
async function call(path, { key = fleet.key, ...options } = {}) {
  const headers = { authorization: `Bearer ${key}`, ...options.headers };
  const response = await fetch(new URL(path, fleet.url), { ...options, headers });
  return { status: response.status, text: await response.text() };
}

const replay = () =>
  call("/v1/runs", {
    method: "POST",
    headers: { "idempotency-key": "first" },
    body: JSON.stringify(REQUEST),
  });

async function complete({ id, approval }) {
  await client.decide(approval.id, { action: "approve" });
  return client.wait(id);
}

/** A run that failed at its first step, as it would have with a model that was down. */
async function failRun() {
  const queue = inRedis.queues.named("supervisor");
  await queue.pause();
  const { id } = await client.submit({ query: TRIP });
  const error = { code: "model_unavailable", message: "It was down.", step: "supervisor_agent" };
  await inRedis.update(id, ({ run }, context) => endRun({ ...run, error }, "failed", context));
  await queue.resume();
  return { id };
}

async function overMcp(name, input) {
  const mcp = new Client({ name: "agent", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${fleet.key}` } };
  await mcp.connect(new StreamableHTTPClientTransport(new URL("/mcp", fleet.url), { requestInit }));
  const { structuredContent } = await mcp.callTool({ name, arguments: input });
  await mcp.close();
  return structuredContent;
}

const pathsOf = ({ id, approval }) => [
  `/v1/runs/${id}`,
  `/v1/runs/${id}/events`,
  `/v1/runs/${id}/plan?format=md`,
  `/v1/runs/${id}/plan?format=json`,
  "/v1/runs",
  "/v1/runs?limit=1",
  "/v1/runs?status=completed",
  `/v1/runs?external_id=${encodeURIComponent(REQUEST.external_id)}`,
  "/v1/approvals?status=approved&checks=passed",
  `/v1/approvals/${approval.id}`,
  `/v1/approvals/${approval.id}/record`,
];

async function readEverything() {
  const link = completed.approval.resume_url;
  const replies = await Promise.all([
    ...pathsOf(completed).map((path) => call(path)),
    call("/v1/queues/supervisor/failures", { key: operatorKey }),
    fetch(link.replace("/resume", "")).then(async (reply) => ({
      status: reply.status,
      text: await reply.text(),
    })),
    replay(),
  ]);
  const { data: queues } = JSON.parse((await call("/v1/queues", { key: operatorKey })).text);
  return {
    replies,
    failedRuns: queues.find(({ name }) => name === "supervisor").failed_runs,
    trip: await overMcp("get_trip", { run_id: completed.id }),
  };
}

beforeAll(async () => {
  [postgres, receiver] = await Promise.all([startTestPostgres(), startReceiver()]);
  archiving = { TRIPMATE_DATABASE_URL: postgres.url, TRIPMATE_ARCHIVE_AFTER_SECONDS: "0" };
  fleet = await startFleet({
    services: ["gateway", "approval", "supervisor", "final-agent"].concat(
      ["flight", "hotel", "weather", "budget", "itinerary"].map((name) => `${name}-agent`),
    ),
    env: { TRIPMATE_WEBHOOK_ALLOW: receiver.host },
  });
  ({ client } = fleet);
  operatorKey = await fleet.createKey({ role: "operator" });
  const { store } = fleet;
  inRedis = new Engine({ store, log, policy: readPolicy({}), workflow: createTripWorkflow(store) });

  // These end with no archive, and no notifier to send their webhooks.
  await client.call("createEndpoint", { body: { url: receiver.url, events: ["run.completed"] } });
  const { id } = await client.submit(REQUEST, { idempotencyKey: "first" });
  completed = await complete(await client.wait(id));
  failed = await failRun();
  before = await readEverything();

  const [{ names }] = fleet.processes;
  await fleet.stop();
  await fleet.serve(names, archiving);
  await Promise.all([archived(completed.id), archived(failed.id)]);
}, 600_000);

afterAll(async () => {
  await inRedis?.queues.close();
  await fleet?.close();
  await Promise.all([postgres?.close(), receiver?.close()]);
});

test("runs that ended before the archive was on move, and read the same by every route", async () => {
  expect(before.replies.filter(({ status }) => status >= 300)).toEqual([]);
  expect(before).toMatchObject({ failedRuns: 1, trip: { run_id: completed.id } });
  expect(await readEverything()).toEqual(before);
  expect(await findKeys(fleet.store, `*${completed.id.replace("run_", "")}*`)).toEqual([]);
  const stranger = await fleet.createKey({ tenant: "other" });
  expect((await call(`/v1/runs/${completed.id}`, { key: stranger })).status).toBe(404);
});

test("a webhook that was owed at the move is sent, moves too, and can be sent again", async () => {
  await fleet.serve(["notifier"], archiving);
  const { body } = await receiver.waitFor(({ event }) => event.type === "run.completed");
  const [delivery] = await until(async () => {
    const { data } = await client.call("listDeliveries", { query: { status: "delivered" } });
    expect(data).toMatchObject([{ run_id: completed.id }]);
    return data;
  });
  await until(async () => expect(await findKeys(fleet.store, `*${delivery.id}`)).toEqual([]));
  expect((await client.call("listDeliveries")).data).toEqual([delivery]);
  await client.call("redeliver", { params: { id: delivery.id } });
  await receiver.waitForMany(2, (received) => received.body === body);
});

test("an archived run is shared, and its link is withdrawn or ends with it", async () => {
  const { id } = await complete(await park(client));
  await archived(id);
  const { url } = await client.share(id);
  await archived(id);
  expect((await fetch(url)).status).toBe(200);
  await client.withdrawShare(id);
  expect((await fetch(url)).status).toBe(404);
  const next = await client.share(id);
  await archived(id);
  expect([(await fetch(url)).status, (await fetch(next.url)).status]).toEqual([404, 200]);
  await client.delete(id);
  expect((await fetch(next.url)).status).toBe(404);
});

test("an archived run that failed is retried, and goes on to its end", async () => {
  const retried = await call("/v1/queues/supervisor/retry", { method: "POST", key: operatorKey });
  expect(JSON.parse(retried.text)).toMatchObject({ retried: 1 });
  await complete(await client.wait(failed.id));
  await archived(failed.id);
  const types = (await eventsOf(client, failed.id)).map(({ type }) => type);
  expect([types[1], types.at(-1)]).toEqual(["run.failed", "run.completed"]);
  expect((await client.call("listRuns", { query: { status: "failed" } })).data).toEqual([]);
});

test("while the database hangs, an archived run gives 503", async () => {
  postgres.signal("SIGSTOP");
  onTestFinished(() => postgres.signal("SIGCONT"));
  expect((await call(`/v1/runs/${completed.id}`)).status).toBe(503);
});

test("while the database is down, live runs go on, and afterwards the archive catches up", async () => {
  const metrics = async () => (await fetch(`${fleet.processes.at(-2).opsUrl}/metrics`)).text();
  await postgres.kill();
  const replies = await Promise.all([...pathsOf(completed).map((path) => call(path)), replay()]);
  for (const { status, text } of replies) {
    expect([status, JSON.parse(text).code]).toEqual([503, "archive_unavailable"]);
  }

  const [kept, deleted] = await Promise.all([park(client), park(client)]);
  expect((await client.call("listApprovals")).data).toHaveLength(2);
  expect((await complete(kept)).status).toBe("completed");
  await client.delete(deleted.id);
  expect((await call(`/v1/runs/${deleted.id}`)).status).toBe(404);
  expect(await metrics()).toMatch(/^tripmate_archive_up 0$/m);
  expect(await metrics()).toMatch(/^tripmate_queue_backlog\{/m);
  expect(await inRedis.runs.read(kept.id)).not.toBeNull();

  await postgres.start();
  await archived(kept.id);
  expect(await client.wait(kept.id)).toMatchObject({ status: "completed" });
  expect(await metrics()).toMatch(/^tripmate_archive_up 1$/m);
  expect(fleet.logs.text()).toContain("cannot use the archive");
  expect(fleet.logs.text()).not.toContain(new URL(postgres.url).password);
  expect(fleet.logs.lines.filter(({ level }) => level === "error")).toEqual([]);
});

test("deleting an archived run erases it and frees its key, but keeps its decision", async () => {
  await client.delete(completed.id);
  expect((await call(`/v1/runs/${completed.id}`)).status).toBe(404);
  const text = "concat(record, state, checkpoint, events, tenant)";
  const row = await postgres.sql(
    `SELECT '<' || ${text} || '>' FROM tripmate.runs WHERE id = '${completed.id}'`,
  );
  expect(row).toBe("<>");
  expect((await call(`/v1/approvals/${completed.approval.id}/record`)).status).toBe(200);
  expect(JSON.parse((await replay()).text).id).not.toBe(completed.id);
});

/** The draft that was recorded in format 1, as if that version had cancelled it long ago. */
async function storeOldRun(damage = {}) {
  const id = newId("run");
  const recording = readFileSync(join(RECORDINGS, "trip-1.thread-1.json"), "utf8");
  const recordedId = JSON.parse(recording).run.id;
  const { run, keys: dump } = JSON.parse(recording.replaceAll(recordedId, id));
  const { keys } = inRedis.runs;
  const hash = dump[`tripmate:trip:${id}`];
  Object.assign(hash.value.run, { status: "cancelled", expiresAt: Date.now() + 3_600_000 });
  hash.value.run.meta.idempotency = null;
  Object.assign(hash.value, damage);
  await loadDump(fleet.store.redis, {
    [keys.run(id)]: hash,
    [keys.events(id)]: dump[`tripmate:trip:${id}:events`],
    [keys.index("acme:all").partFor(id)]: { type: "zset", value: { [id]: 0 } },
  });
  const read = () => Promise.all(["", "/events"].map((path) => call(`/v1/runs/${id}${path}`)));
  async function move() {
    const due = keys.due("archive").partFor(id);
    await fleet.store.redis.zadd(due, 0, id);
    await until(async () => expect(await fleet.store.redis.zscore(due, id)).toBeNull());
  }
  return { id, plan: run.plan, read, move };
}

const listed = async () => (await client.call("listRuns")).data.map(({ id }) => id);

test("a run in format 1 moves as it is, and reads the same", async () => {
  const { id, plan, read, move } = await storeOldRun();
  const inFormatOne = await read();
  expect(JSON.parse(inFormatOne[0].text)).toMatchObject({ status: "cancelled", plan });
  await move();
  expect(await postgres.sql(`SELECT format FROM tripmate.runs WHERE id = '${id}'`)).toBe("1");
  expect(await findKeys(fleet.store, `*${id}*`)).toEqual([]);
  expect(await read()).toEqual(inFormatOne);
  expect(await listed()).toContain(id);
});

test("a damaged run, in either store, is listed, stays where it is, and can be deleted", async () => {
  const runs = [await storeOldRun({ state: "{" }), await storeOldRun({ run: "{", tenant: "acme" })];
  const rotting = await storeOldRun();
  const all = [...runs, rotting];
  await Promise.all(all.map(({ move }) => move()));
  await postgres.sql(`UPDATE tripmate.runs SET record = '{' WHERE id = '${rotting.id}'`);
  expect((await call(`/v1/runs/${rotting.id}/retry`, { method: "POST" })).status).toBe(409);

  expect(await Promise.all(all.map(({ id }) => inRedis.runs.has(id)))).toEqual([
    false,
    true,
    false,
  ]);
  for (const { id } of all) {
    expect(await client.getRun(id)).toMatchObject({ error: { code: "unreadable" } });
    expect(await listed()).toContain(id);
    await client.delete(id);
    expect(await listed()).not.toContain(id);
  }
});

test("doctor passes the database, and names a wrong password or a missing right", async () => {
  const check = async (url) => (await checkArchive({ TRIPMATE_DATABASE_URL: url }, log))[0];
  expect(await check(postgres.url)).toMatchObject({ status: "ok" });
  const refused = await check(postgres.url.replace("@", "-wrong@"));
  expect(refused).toMatchObject({ status: "failed", detail: expect.stringContaining("password") });
  expect(refused.detail).not.toContain("-wrong");
  await postgres.sql("CREATE USER guest PASSWORD 'guest'");
  expect(await check(postgres.url.replace(/\/\/.*@/, "//guest:guest@"))).toMatchObject({
    status: "failed",
    fix: expect.stringContaining("CREATE"),
  });
});
