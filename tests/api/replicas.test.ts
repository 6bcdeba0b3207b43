import { TripMateClient } from "@tripmate/client";
import { readServerInfo } from "@tripmate/platform/store";
import { startModel } from "@tripmate/testing/model";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, describe, expect, test, vi } from "vitest";
import { collect, DUBAI, useApi } from "./api.fixture.ts";

const model = await startModel({
  handler: (request) => (request.data.text?.includes("hold on") ? "hang" : tripModel(request)),
});
afterAll(() => model.close());
const { fleet, send } = await useApi({ env: model.env, replicas: { gateway: 2 } });
const { client } = fleet;
const gateways = [0, 1].map((copy) => fleet.service("gateway", copy).urls.gateway);
const replicas = gateways.map((url) => new TripMateClient({ url, apiKey: fleet.key }));

const times = (count, act) => Promise.all(Array.from({ length: count }, (_, n) => act(n)));

/** A run whose first model call is in flight, and will never be answered. */
async function heldRun(as = client) {
  const query = `${DUBAI}, and hold on ${crypto.randomUUID()}`;
  const { id } = await as.submit({ query });
  return { id, call: await model.waitForRequest(({ data }) => data.text === query) };
}

describe("streams", () => {
  test("miss and repeat nothing when the reader changes replica at every event", async () => {
    const { id } = await client.submit({ query: DUBAI });
    const seen = [];
    for (;;) {
      const events = replicas[seen.length % 2].stream(id, { after: seen.at(-1)?.id });
      const { value: event } = await events.next();
      await events.return();
      if (!event) break;
      seen.push(event);
      if (event.type === "approval.requested") {
        await client.decide(event.data.approval_id, { action: "approve" });
      }
    }
    expect(seen).toEqual(await collect(client.stream(id)));
    expect(seen.map((event) => event.id.split("_").at(-1))).toEqual(seen.map((_, n) => `${n + 1}`));
    expect([seen[0].type, seen.at(-1).type]).toEqual(["run.queued", "run.completed"]);

    const other = await client.submit({ query: "Write a poem" });
    const headers = { "last-event-id": seen[2].id };
    expect((await send(`GET /v1/runs/${other.id}/events`, { headers })).status).toBe(400);
  });

  test("all get the final event and close when a draft is approved twice", async () => {
    const { id, approval } = await client.wait((await client.submit({ query: DUBAI })).id);
    const headers = { authorization: `Bearer ${fleet.key}` };
    const streams = await times(2, (n) =>
      fetch(`${gateways[n]}/v1/runs/${id}/events`, { headers }),
    );
    await times(2, (n) => replicas[n].decide(approval.id, { action: "approve" }));

    const [first, second] = await times(2, (n) => streams[n].text());
    expect(first).toBe(second);
    expect(first).toMatch(/event: run\.completed\ndata: .*\n\n$/);
    expect(first.match(/event: approval\.decided/g)).toHaveLength(1);
  });

  test("and waits, a thousand in all, share a few Redis connections", async () => {
    const connections = async () =>
      Number((await readServerInfo(fleet.store.redis, "clients")).get("connected_clients"));
    const { id } = await heldRun();
    const before = await connections();
    const headers = { authorization: `Bearer ${fleet.key}` };
    const open = (n, path) => fetch(`${gateways[n % 2]}/v1/runs/${id}${path}`, { headers });
    const waits = [];
    const streams = [];
    for (let batch = 0; batch < 10; batch++) {
      waits.push(times(50, (n) => open(n, "?wait=60").then((reply) => reply.json())));
      streams.push(...(await times(50, (n) => open(n, "/events"))));
    }

    expect(await connections()).toBeLessThanOrEqual(before + gateways.length);
    await client.cancel(id);
    const texts = await Promise.all(streams.map((stream) => stream.text()));
    expect(texts.filter((text) => text.includes("event: run.cancelled"))).toHaveLength(500);
    const runs = (await Promise.all(waits)).flat();
    expect(runs.filter(({ status }) => status === "cancelled")).toHaveLength(500);
    await vi.waitFor(
      async () => expect(await fleet.store.redis.pubsub("CHANNELS", `*${id}`)).toEqual([]),
      30_000,
    );
  });

  test("go on through the client when their gateway is killed and comes back", async () => {
    const { id } = await heldRun();
    const events = replicas[1].stream(id);
    const { value: first } = await events.next();
    const rest = collect(events);
    await fleet.service("gateway", 1).kill();
    await client.cancel(id);
    await fleet.service("gateway", 1).start();
    expect([first, ...(await rest)]).toEqual(await collect(client.stream(id)));
  });
});

test.each(["cancel", "delete"])("%s aborts the model call in another process", async (action) => {
  const { id, call } = await heldRun();
  await replicas[1][action](id);
  await expect(call.aborted).resolves.toBeUndefined();
  expect(model.requests.filter(({ data }) => data.text === call.data.text)).toHaveLength(1);
});

describe("limits hold across replicas", async () => {
  const operator = await fleet.clientFor({ tenant: "ops", role: "operator" });
  async function limited(tenant, body) {
    await operator.call("setLimits", { query: { tenant }, body });
    return fleet.createKey({ tenant });
  }

  test("on requests a minute, for that tenant alone", async () => {
    const key = await limited("chatty", { requests_per_minute: 10 });
    const replies = await times(30, (n) => send("GET /v1/me", { key, via: gateways[n % 2] }));
    const refused = replies.filter(({ status }) => status === 429);
    expect(refused).toHaveLength(20);
    expect(refused[0].body.code).toBe("rate_limited");
    expect(refused[0].headers["retry-after"]).toMatch(/^[1-9]\d?$/);
    expect((await send("GET /v1/me")).status).toBe(200);
  });

  test("on runs in flight, which a replay does not add to and a retry does", async () => {
    const key = await limited("busy", { runs_in_flight: 3 });
    const busy = new TripMateClient({ url: fleet.url, apiKey: key, retries: 0 });
    const failed = await busy.wait((await busy.submit({ query: DUBAI, max_tokens: 1 })).id);
    const body = { query: `${DUBAI}, and hold on` };
    const submit = (n) =>
      send("POST /v1/runs", {
        key,
        body,
        via: gateways[n % 2],
        headers: { "idempotency-key": `k${n}` },
      });

    const replies = await times(12, submit);
    const accepted = replies.filter(({ status }) => status === 202);
    expect(accepted).toHaveLength(3);
    expect(replies.find(({ status }) => status !== 202)).toMatchObject({
      status: 429,
      headers: { "retry-after": "5" },
      body: { code: "too_many_runs" },
    });
    expect((await submit(replies.indexOf(accepted[0]))).status).toBe(202);
    await expect(busy.retry(failed.id)).rejects.toMatchObject({ code: "too_many_runs" });

    for (const reply of accepted) await busy.cancel(reply.body.id);
    expect((await busy.retry(failed.id)).status).toBe("queued");
  });
});

// Last, since it leaves its backlog behind.
test("one tenant's run does not wait behind another's backlog of 2,000", async () => {
  const workers = fleet.service("supervisor");
  await workers.stop();
  const key = await fleet.createKey({ tenant: "bulk" });
  for (let batch = 0; batch < 100; batch++) {
    await times(20, (n) =>
      send("POST /v1/runs", { key, body: { query: DUBAI }, via: gateways[n % 2] }),
    );
  }
  expect(await fleet.store.redis.zcard("tripmate:trip:backlog:bulk")).toBe(2000);
  const { id } = await client.submit({ query: DUBAI });

  await workers.start();
  expect((await client.wait(id)).status).toBe("awaiting_approval");
  expect(await fleet.store.redis.zcard("tripmate:trip:backlog:bulk")).toBeGreaterThan(1800);
});
