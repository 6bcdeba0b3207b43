import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Engine, readPolicy } from "@tripmate/engine";
import { createLogger, sha256 } from "@tripmate/platform";
import { startTestPostgres } from "@tripmate/testing/postgres";
import { startReceiver } from "@tripmate/testing/receiver";
import { findKeys } from "@tripmate/testing/redis";
import { eraseRequester, INDEX, readTallies, tripPartsFor } from "@tripmate/workflow";
import { parseCsvObjects } from "hucre/csv";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { park } from "../approvals.fixture.ts";
import { loadDump } from "../formats/dump.ts";
import { RECORDINGS } from "../formats/recording.ts";
import { startFleet } from "../harness/index.ts";
import { textInPostgres, textInRedis } from "./stored-text.fixture.ts";

const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
const SECRET = "a signing secret for these tests";
const ZOE = { id: "zq/007 é", name: "Zoë Quillfeather", email: "zqf@example.com" };
const BEN = { id: "0042", name: "=Ben" };
const ZOES_TEXT = ["zq/007", "Quillfeather", "zqf@", "xylophone", "PO-77123", "Kraków"];
let postgres, receiver, fleet, client, stranger, inRedis, runs, byScan, plainRecord;

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const archived = (id) => until(async () => expect(await inRedis.runs.has(id)).toBe(false));
const erase = (id, by = client) => by.call("eraseRequester", { params: { id } });

async function decided(request, ...decisions) {
  let run = await park(client, request);
  for (const decision of decisions) {
    await client.decide(run.approval.id, decision);
    run = await client.wait(run.id);
  }
  return run;
}

async function underPolicy(...steps) {
  await client.call("setPolicy", { body: { currency: "EUR", room_per_night: { default: 9000 } } });
  return decided(...steps);
}

/** The run that the release recorded, as if it had been cancelled, and a record such as it wrote. */
async function storeReleasedRun() {
  const { run, keys: dump } = JSON.parse(
    readFileSync(join(RECORDINGS, "trip-1.thread-1.json"), "utf8"),
  );
  const { keys } = inRedis.runs;
  const hash = dump[`tripmate:trip:${run.id}`];
  const expiresAt = Date.now() + 3_600_000;
  Object.assign(hash.value.run, { status: "cancelled", expiresAt });
  hash.value.run.meta.idempotency = null;
  const listed = (key, score) => ({
    [key.partFor(run.id)]: { type: "zset", value: { [run.id]: score } },
  });
  plainRecord = {
    approval_id: run.approval.id,
    run_id: run.id,
    tenant: "acme",
    status: "approved",
    at: run.created_at,
    via: "link",
    key_id: null,
    actor_hash: sha256("Ana"),
    feedback_hash: sha256("Fine by me"),
    draft_hash: run.approval.draft_hash,
    expires_at: new Date(expiresAt).toISOString(),
  };
  await loadDump(fleet.store.redis, {
    [keys.run(run.id)]: hash,
    [keys.events(run.id)]: dump[`tripmate:trip:${run.id}:events`],
    ...listed(keys.index(INDEX.all("acme")), 0),
    ...listed(keys.due("upkeep"), expiresAt),
    [`tripmate:decision:${run.approval.id}`]: {
      type: "string",
      value: plainRecord,
      ttl_ms: 3_600_000,
    },
  });
  return run;
}

/** The names of the runs that a list holds, read in pages of two. */
async function namesIn(list, query, by = client) {
  const names = [];
  let cursor;
  do {
    const page = await by.call(list, { query: { ...query, limit: 2, cursor } });
    const ids = page.data.map(({ id, run_id = id }) => run_id);
    names.push(...ids.map((id) => Object.keys(runs).find((name) => runs[name].id === id)));
    cursor = page.next_cursor;
  } while (cursor);
  return names.sort().join(" ");
}

const searches = () => [
  ["listRuns", { q: "KRAKOW" }, "krakow"],
  ["listRuns", { q: "poland zoe" }, "krakow"],
  ["listRuns", { q: "krakow rome" }, ""],
  ["listRuns", { q: "quillfeather" }, "krakow parked rejected"],
  ["listRuns", { q: "zqf@example.com", status: "rejected" }, "rejected"],
  ["listRuns", { q: "京都" }, "rome"],
  ["listRuns", { q: "po-77123" }, "krakow"],
  ["listRuns", { q: runs.released.external_id }, "released"],
  ["listRuns", { q: `${runs.released.plan.title} ${runs.released.external_id}` }, "released"],
  ["listRuns", { requester: ZOE.id }, "krakow parked rejected"],
  ["listRuns", { requester: ZOE.id, status: "completed" }, "krakow"],
  ["listRuns", { requester: BEN.id, external_id: "PO-77123" }, ""],
  ["listRuns", { metadata: "team:Sales" }, "krakow rome"],
  ["listRuns", { metadata: ["team:sales", "cost.centre:7"] }, "rome"],
  ["listRuns", { metadata: "note:sales" }, ""],
  ["listRuns", { q: "zoe", created_after: runs.rejected.created_at }, "parked rejected"],
  ["listRuns", { q: "zoe", created_before: runs.rejected.created_at }, "krakow"],
  ["listRuns", { created_before: "2001-01-01" }, ""],
  ["listApprovals", { q: "zoe" }, "parked"],
  ["listApprovals", { requester: ZOE.id, status: "amended" }, "krakow"],
  ["listApprovals", { status: "revised" }, ""],
  ["listApprovals", { status: "revised", scope: "any" }, "rome"],
];

const csvOf = async (list, query) =>
  Buffer.from(
    await (await client.fetch(list, { query: { ...query, format: "csv" } })).arrayBuffer(),
  ).toString();

async function findEverything() {
  const found = [];
  for (const [list, query] of searches()) found.push([list, query, await namesIn(list, query)]);
  return {
    found,
    ofStranger: await namesIn("listRuns", { q: "zoe", requester: ZOE.id }, stranger),
    report: await client.call("getReport"),
    laterReport: await client.call("getReport", { query: { created_after: runs.rome.created_at } }),
    files: [await csvOf("listRuns"), await csvOf("listApprovals", { status: "amended" })],
  };
}

beforeAll(async () => {
  [postgres, receiver] = await Promise.all([startTestPostgres(), startReceiver()]);
  const env = { TRIPMATE_SIGNING_SECRETS: SECRET, TRIPMATE_WEBHOOK_ALLOW: receiver.host };
  fleet = await startFleet({ env });
  ({ client } = fleet);
  stranger = await fleet.clientFor({ tenant: "other" });
  const { store } = fleet;
  inRedis = new Engine({
    store,
    log,
    policy: readPolicy({}),
    ...tripPartsFor({ store, env: {}, log }),
  });

  runs = {
    released: await storeReleasedRun(),
    krakow: await decided(
      {
        query: "3 days in Kraków from Berlin, under 4000 EUR. I play the xylophone",
        requester: ZOE,
        external_id: "PO-77123",
        metadata: { team: "sales" },
        callback_url: `${receiver.url}?for=Quillfeather`,
      },
      { action: "amend", feedback: "Make it 5 days", actor: ZOE.name.split(" ")[1] },
    ),
    rome: await underPolicy(
      {
        query: "3 days in Rome from London, under 4000 GBP",
        requester: BEN,
        metadata: { team: ["Sales"], cost: { centre: 7 }, note: "来週京都へ \0" },
      },
      { action: "revise", feedback: "Make it 4 days" },
      { action: "approve" },
    ),
    rejected: await decided({ requester: ZOE }, { action: "reject", feedback: "No xylophone" }),
    parked: await decided({ requester: ZOE }),
    strangers: await park(stranger, { requester: { id: ZOE.id.replace("zq", "ZQ"), name: "Zoe" } }),
  };
  await stranger.cancel(runs.strangers.id);
  byScan = await findEverything();
}, 600_000);

afterAll(async () => {
  await inRedis?.queues.close();
  await fleet?.close();
  await Promise.all([postgres?.close(), receiver?.close()]);
});

test("without an archive, runs are found by words, requester, dates and metadata", async () => {
  expect(byScan).toMatchObject({ found: searches(), ofStranger: "" });
  expect(await namesIn("listRuns", { q: "zoe" }, stranger)).toBe("strangers");
  for (const query of [{ q: "?!" }, { created_after: "04/05/2031" }, { metadata: "sales" }]) {
    await expect(client.call("listRuns", { query })).rejects.toThrow(`${Object.keys(query)}: `);
  }
});

test("the report keeps currencies apart, and says when it is partial", async () => {
  const { krakow, rome } = runs;
  const [euros, pounds] = [krakow, rome].map(({ plan }, at) => ({
    amount: plan.budget.total,
    currency: ["EUR", "GBP"][at],
  }));
  const co2e_kg = Math.round(krakow.plan.co2e_kg + rome.plan.co2e_kg);
  const { created_at, decision } = krakow.approval;
  const waited = (Date.parse(decision.at) - Date.parse(created_at)) / 1000;
  expect(byScan.report).toMatchObject({
    total: { trips: 2, spend: [euros, pounds], co2e_kg, under_policy: 1, share_within_policy: 1 },
    by_requester: [
      { requester: BEN, spend: [pounds] },
      { requester: { id: ZOE.id }, spend: [euros], mean_seconds_to_decide: waited },
    ],
    partial: false,
  });
  expect(byScan.report.by_month[0].month).toBe(rome.created_at.slice(0, 7));
  expect(byScan.laterReport.total.spend).toEqual([pounds]);
  expect(await readTallies(inRedis, "acme", {}, 1)).toMatchObject({ tallies: [{}], partial: true });
  expect((await stranger.call("getReport")).total.trips).toBe(0);
});

test("an export has a row for each run, with the plan that was delivered", () => {
  const [ofRuns, ofApprovals] = byScan.files.map((file) => parseCsvObjects(file).data);
  expect(ofRuns).toHaveLength(5);
  expect(ofRuns.find(({ run_id }) => run_id === runs.rome.id)).toMatchObject({
    requester_id: '="0042"',
    requester_name: "'=Ben",
    days: "4",
    currency: "GBP",
  });
  const delivered_total = String(runs.krakow.plan.budget.total);
  expect(ofApprovals).toMatchObject([{ delivered_days: "5", delivered_total }]);
});

test("with the archive, every search, report and export gives the same", async () => {
  const [{ names }] = fleet.processes;
  await fleet.stop();
  await fleet.serve(names, {
    TRIPMATE_DATABASE_URL: postgres.url,
    TRIPMATE_ARCHIVE_AFTER_SECONDS: "0",
  });
  const ended = Object.values(runs).filter((run) => run !== runs.parked);
  await Promise.all(ended.map(({ id }) => archived(id)));
  expect(await findEverything()).toEqual(byScan);
  expect(await namesIn("listRuns", { q: "zoe" }, stranger)).toBe("strangers");
}, 180_000);

test("a record that the release wrote has its plain hashes keyed, and still expires", async ({
  skip,
}) => {
  skip(fleet.store.isCluster, "the release never ran on a cluster");
  const { approval_id: id, actor_hash, feedback_hash } = plainRecord;
  const keyed = (hash) =>
    createHmac("sha256", SECRET).update(`decision:acme:${hash}`).digest("hex");
  const rehashed = {
    actor_hash: keyed(actor_hash),
    feedback_hash: keyed(feedback_hash),
    rehashed: true,
  };
  await until(async () => {
    const record = await client.call("getDecisionRecord", { params: { id } });
    expect(record).toMatchObject({ ...plainRecord, ...rehashed });
  });
  expect((await textInRedis(fleet.store)) + (await textInPostgres(postgres))).not.toContain(
    actor_hash,
  );
  expect(await fleet.store.redis.pttl(`tripmate:decision:${id}`)).not.toBe(-1);
});

test("the command line searches, exports and reports", async () => {
  const [listed, file, report] = await Promise.all([
    fleet.cli([
      "runs",
      "list",
      "-q",
      "zoë",
      "krakow",
      "--metadata",
      "team:sales",
      "--created-after",
      "2020-01-01",
    ]),
    fleet.cli(["approvals", "list", "--status", "amended", "--format", "csv"]),
    fleet.cli(["report"]),
  ]);
  expect(listed.stdout.trim().split("\n").slice(1)).toEqual([
    expect.stringMatching(`^${runs.krakow.id} .* ${ZOE.id} +5 days · €`),
  ]);
  expect(file.stdout).toBe(byScan.files[1]);
  expect(report.stdout).toMatch(/^All +2 +€[\d,.]+ \+ £/m);
}, 180_000);

test("erasing a person leaves none of their text in either store, even across an outage", async () => {
  const stored = async () => [await textInRedis(fleet.store), await textInPostgres(postgres)];
  const wordsIn = (text) => ZOES_TEXT.filter((word) => text.includes(word));
  const queue = inRedis.queues.named("supervisor");
  await queue.pause();
  onTestFinished(() => queue.resume());
  await client.submit({
    query: "Kraków with a xylophone",
    requester: ZOE,
    external_id: "PO-77123",
  });
  expect((await stored()).map(wordsIn)).toEqual([ZOES_TEXT, ZOES_TEXT]);
  expect(await queue.count()).toBe(1);
  const keysBefore = await findKeys(fleet.store, "*idempotency:acme*");

  const approver = await fleet.clientFor({ role: "approver" });
  await expect(erase(ZOE.id, approver)).rejects.toMatchObject({ status: 403 });
  expect(await erase(ZOE.id, stranger)).toEqual({
    runs_erased: 0,
    runs_stopped: 0,
    complete: true,
  });

  await postgres.stop();
  const refused = await fetch(`${fleet.url}/v1/requesters/${encodeURIComponent(ZOE.id)}`, {
    method: "DELETE",
    headers: { authorization: `Bearer ${fleet.key}` },
  });
  expect(await refused.json()).toMatchObject({
    status: 503,
    code: "archive_unavailable",
    runs_erased: 2,
    runs_stopped: 2,
    complete: false,
  });
  await postgres.start();

  const { store } = fleet;
  const { close, ...parts } = tripPartsFor({
    store,
    env: { TRIPMATE_DATABASE_URL: postgres.url },
    log,
  });
  const engine = new Engine({ store, log, policy: readPolicy({}), ...parts });
  onTestFinished(close);
  const one = await eraseRequester(engine, { tenant: "acme", requester: ZOE.id }, 1);
  expect(one).toMatchObject({ runs_erased: 1, complete: false });
  const { stdout } = await fleet.cli(["requesters", "erase", ZOE.id, "--json"]);
  expect(JSON.parse(stdout)).toEqual({ runs_erased: 1, runs_stopped: 0, complete: true });
  expect(await erase(ZOE.id)).toEqual({ runs_erased: 0, runs_stopped: 0, complete: true });

  const after = await stored();
  // The guide's facts about the town may stay in the cache, where they belong to nobody.
  expect(wordsIn(after[0].replaceAll("Kraków", ""))).toEqual([]);
  expect(wordsIn(after[1])).toEqual([]);
  expect(wordsIn(await textInRedis(store, /:tool:result:/))).toEqual([]);
  expect(after.join()).not.toContain(sha256(ZOE.id));
  expect(await postgres.sql("SELECT count(*) FROM tripmate.summaries")).toBe("3");
  expect(await findKeys(store, "*idempotency:acme*")).toHaveLength(keysBefore.length - 4);
  expect(await queue.count()).toBe(0);
  expect(await namesIn("listRuns", {})).toBe("released rome");
  expect(
    await client.call("getDecisionRecord", { params: { id: runs.krakow.approval.id } }),
  ).toMatchObject({
    status: "amended",
  });
  expect(fleet.logs.text()).not.toMatch(/zq(\/|%2F)007/);
}, 180_000);
