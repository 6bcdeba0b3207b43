import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { runCli, startFleet } from "../harness/index.ts";
import { callerTrace } from "./trace.fixture.ts";

const QUEUE = "hotel-agent";
const TRIP = "Plan a 3-day trip to Lisbon";
const ON_REDIS = { TRIPMATE_URL: undefined, TRIPMATE_API_KEY: undefined };

let model, fleet, operator, answer;

beforeAll(async () => {
  model = await startModel({ handler: (request) => answer(request) });
  fleet = await startFleet({
    replicas: { [QUEUE]: 2 },
    // Only these two workers have a model, so each of its requests is one of their jobs.
    serviceEnv: { [QUEUE]: { ...model.env, TRIPMATE_CONCURRENCY: "2" } },
  });
  operator = { TRIPMATE_API_KEY: await fleet.createKey({ role: "operator" }) };
}, 300_000);
beforeEach(() => {
  answer = tripModel;
  model.requests.length = 0;
});
afterAll(async () => {
  await fleet?.close();
  await model?.close();
});

async function queues(args, env = operator) {
  const { code, stdout, stderr } = await fleet.cli(["queues", ...args, "--json"], { env });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

const status = async (env) => (await queues([], env)).data.find(({ name }) => name === QUEUE);
const submit = (agent) => fleet.client.submit({ query: TRIP, agents: [agent] });
const submitMany = (length) => Promise.all(Array.from({ length }, () => submit("hotel_agent")));
const settled = (runs) => Promise.all(runs.map(({ id }) => fleet.client.wait(id)));
const statusesOf = async (runs) => (await settled(runs)).map((run) => run.status);
const until = (check) => vi.waitFor(check, { timeout: 100_000 });

function holdReplies() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  answer = (request) => released.then(() => tripModel(request));
  return release;
}

/** Once a later run has crossed the other queues, the workers have taken all that they may. */
async function overtake(runs) {
  for (const { id } of runs) {
    await fleet.logs.waitFor(({ run_id, msg }) => run_id === id && msg === "step completed");
  }
  await settled([await submit("weather_agent")]);
}

test("a paused queue holds its jobs until it is resumed", async () => {
  expect(await queues(["pause", "Hotel_Agent"])).toMatchObject({ name: QUEUE, paused: true });
  const runs = await submitMany(2);
  await overtake(runs);
  const held = await status(ON_REDIS);
  expect(held).toMatchObject({ waiting: 2, active: 0, workers: 2 });
  expect(held.oldest_wait_seconds).toBeGreaterThan(0);
  expect(model.requests).toEqual([]);

  await queues(["resume", QUEUE], ON_REDIS);
  expect(await statusesOf(runs)).toEqual(["awaiting_approval", "awaiting_approval"]);
});

test("a concurrency of three holds over two workers that take two each", async () => {
  const release = holdReplies();
  await queues(["limit", QUEUE, "--concurrency", "3"]);
  const runs = await submitMany(6);
  await until(() => expect(model.requests.length).toBeGreaterThanOrEqual(3));
  await overtake(runs);
  expect(await status()).toMatchObject({ active: 3, waiting: 3, concurrency: 3 });
  expect(model.requests).toHaveLength(3);

  await queues(["limit", QUEUE, "--concurrency", "none"], ON_REDIS);
  await until(() => expect(model.requests).toHaveLength(4));
  release();
  expect(new Set(await statusesOf(runs))).toEqual(new Set(["awaiting_approval"]));
});

test("a rate limit counts both workers' jobs together", async () => {
  const limited = await queues(["limit", QUEUE, "--rate", "3/hour"], ON_REDIS);
  expect(limited.rate_limit).toEqual({ jobs: 3, per_seconds: 3600 });
  const release = holdReplies();
  const runs = await submitMany(6);
  await until(() => expect(model.requests.length).toBeGreaterThanOrEqual(3));
  release();
  await overtake(runs);
  await until(async () => expect(await status()).toMatchObject({ active: 0, waiting: 3 }));
  expect(model.requests).toHaveLength(3);

  await queues(["limit", QUEUE, "--rate", "none"]);
  expect(new Set(await statusesOf(runs))).toEqual(new Set(["awaiting_approval"]));
});

test("failed runs are listed, and retried by their code or all together", async () => {
  model.script({ status: 402 }, { status: 401 }, { status: 401 });
  const runs = await submitMany(3);
  expect(await statusesOf(runs)).toEqual(["failed", "failed", "failed"]);

  const first = await queues(["failures", QUEUE, "--limit", "2"]);
  const rest = await queues(["failures", QUEUE, "--cursor", first.next_cursor], ON_REDIS);
  const listed = [...first.data, ...rest.data];
  expect(listed.map(({ run_id }) => run_id).sort()).toEqual(runs.map(({ id }) => id).sort());

  expect(await queues(["retry", QUEUE, "--code", "model_key_rejected"])).toEqual({ retried: 2 });
  const table = await fleet.cli(["queues", "failures", QUEUE], { env: operator });
  expect(table.stdout).toMatch(/^RUN .*\nrun_\w+ +acme .* model_quota_exhausted .*\n$/);
  expect(await queues(["retry", QUEUE], ON_REDIS)).toEqual({ retried: 1 });
  expect(new Set(await statusesOf(runs))).toEqual(new Set(["awaiting_approval"]));
});

test("one failed run, or one tenant's, is listed and retried alone", async () => {
  const other = await fleet.clientFor({ tenant: "other" });
  model.script({ status: 401 }, { status: 401 }, { status: 401 });
  const [first, second] = await settled(await submitMany(2));
  const theirs = await other.submit({ query: TRIP, agents: ["hotel_agent"] });
  await other.wait(theirs.id);
  const failed = async (...flags) =>
    (await queues(["failures", QUEUE, ...flags])).data.map(({ run_id }) => run_id);

  expect(await failed("--tenant", "other")).toEqual([theirs.id]);
  expect(await queues(["retry", "supervisor", "--run-id", first.id])).toEqual({ retried: 0 });
  expect(await queues(["retry", QUEUE, "--run-id", first.id])).toEqual({ retried: 1 });
  expect(await queues(["retry", QUEUE, "--tenant", "other"], ON_REDIS)).toEqual({ retried: 1 });
  expect(await failed()).toEqual([second.id]);
  await Promise.all([settled([first]), other.wait(theirs.id)]);
});

test("a wrong queue or a key that is not an operator's is named", async () => {
  for (const env of [operator, ON_REDIS]) {
    const wrong = await fleet.cli(["queues", "pause", "hotels"], { env });
    expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining(QUEUE) });
  }
  const asAdmin = await fleet.cli(["queues"]);
  expect(asAdmin).toMatchObject({ code: 2, stderr: expect.stringContaining("operator") });
});

test("with only REDIS_URL it starts no worker", async () => {
  const env = { REDIS_URL: fleet.redis.url, TRIPMATE_PREFIX: "unused" };
  const { stdout } = await runCli(["queues"], { cwd: newFolder(), env });
  const [heading, ...rows] = stdout.trim().split("\n");
  expect(heading).toMatch(/^QUEUE +STATE +WORKERS /);
  expect(rows).toHaveLength(8);
  for (const row of rows) expect(row).toMatch(/^\S+ +open +0 /);
});

test("with no exporter, a caller's trace id is still on the run's lines", async () => {
  const { traceId, headers } = callerTrace();
  const traced = await fleet.client.call("createRun", { body: { query: TRIP }, headers });
  const plain = await submit("hotel_agent");
  const endOf = async (run) => {
    await fleet.client.decide((await fleet.client.wait(run.id)).approval.id, { action: "approve" });
    await fleet.logs.waitFor(({ run_id, msg }) => run_id === run.id && msg === "run ended");
    return fleet.logs.lines.filter(({ run_id }) => run_id === run.id);
  };

  const lines = await endOf(traced);
  expect(lines.map(({ msg }) => msg)).toEqual(
    expect.arrayContaining(["run accepted", "step completed", "approval decided"]),
  );
  for (const line of lines) expect(line).toMatchObject({ tenant: "acme", trace_id: traceId });
  for (const line of await endOf(plain)) expect(line).not.toHaveProperty("trace_id");
});

test("the stack of a logged error names source files, not the bundle", async () => {
  const id = `apr_${"0".repeat(32)}_1`;
  await fleet.store.redis.set(`${fleet.store.prefix}:decision:${id}`, "{");
  const reading = fleet.client.call("getDecisionRecord", { params: { id } });
  await expect(reading).rejects.toMatchObject({ status: 500 });
  const { err } = await fleet.logs.waitFor(({ msg }) => msg === "request failed");
  expect(err.stack).toMatch(/libs\/workflow\/src\/decision-record\.ts:\d+/);
});
