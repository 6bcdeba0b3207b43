import { setTimeout as sleep } from "node:timers/promises";
import { TripMateClient } from "@tripmate/client";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { afterAll, beforeAll, expect, test } from "vitest";
import { park, TRIP } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";
import { approve, eventually, planTrip, probe, times } from "./faults.fixture.ts";
import { startRoute } from "./network.fixture.ts";

/** Long enough for a worker's blocking read to time out, and for its lock to lapse. */
const OUTAGE_MS = 9000;
let redis, route, fleet;

beforeAll(async () => {
  redis = await startTestRedis({ args: ["--appendfsync", "always"] });
  route = await startRoute(redis.url);
  fleet = await startFleet({ env: { REDIS_URL: route.url } });
  // On a busy machine the route or the disk can stall for long enough to count as an outage.
  fleet.client = new TripMateClient({ url: fleet.url, apiKey: fleet.key, retries: 20 });
});
afterAll(async () => {
  await fleet.close();
  route.close();
  await redis.close();
});

const untilReady = () =>
  eventually(async () => expect(await probe(fleet.service("gateway"), "readyz")).toBe(200));

/** Resolves once the stream is open, with a way to read it to its end. */
async function openStream(id) {
  const stream = fleet.client.stream(id);
  await stream.next();
  return async () => {
    const types = [];
    for await (const { type } of stream) types.push(type);
    return types;
  };
}

async function expectUnavailable(url, body) {
  const headers = { authorization: `Bearer ${fleet.key}` };
  const response = await fetch(url, { headers, ...(body && { method: "POST", body }) });
  expect(response.status).toBe(503);
  expect(response.headers.get("retry-after")).toMatch(/^\d+$/);
  expect(await response.json()).toMatchObject({ code: "store_unavailable" });
}

test.each([
  ["down", () => redis.kill(), () => redis.start()],
  ["hung", () => redis.signal("SIGSTOP"), () => redis.signal("SIGCONT")],
])("while Redis is %s the API says so, and then all recovers unaided", async (_, fail, mend) => {
  const server = fleet.service("gateway");
  const { pid } = server;
  const parked = await park(fleet.client);
  const readRest = await openStream(parked.id);

  await fail();
  const outage = sleep(OUTAGE_MS);
  await expectUnavailable(`${fleet.url}/v1/runs`, JSON.stringify({ query: TRIP }));
  await expectUnavailable(`${fleet.url}/v1/runs/${parked.id}`);
  await expectUnavailable(parked.approval.resume_url, JSON.stringify({ action: "reject" }));
  expect([await probe(server, "readyz"), await probe(server, "healthz")]).toEqual([503, 200]);
  await outage;
  await mend();

  await untilReady();
  expect((await approve(fleet, parked.id)).status).toBe("completed");
  expect((await planTrip(fleet)).status).toBe("completed");
  expect((await readRest()).at(-1)).toBe("run.completed");
  expect(server.pid).toBe(pid);
});

test("connections that the network loses without a word are made again", async () => {
  const parked = await park(fleet.client);
  const readRest = await openStream(parked.id);
  route.loseConnections();

  await untilReady();
  expect((await approve(fleet, parked.id)).status).toBe("completed");
  expect((await readRest()).at(-1)).toBe("run.completed");
});

test("fifty parked runs are readable and approvable after everything is killed", async () => {
  const parked = await times(50, () => park(fleet.client));
  await Promise.all([fleet.stop("SIGKILL"), redis.kill()]);
  await redis.start();
  await fleet.start();

  expect(await Promise.all(parked.map(({ id }) => fleet.client.getRun(id)))).toEqual(parked);
  const ended = await Promise.all(parked.map(({ id }) => approve(fleet, id)));
  expect(ended).toMatchObject(parked.map(({ plan }) => ({ status: "completed", plan })));
}, 300_000);
