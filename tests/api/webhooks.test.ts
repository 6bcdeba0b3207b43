import { verifyWebhook } from "@tripmate/client";
import { USUAL_WEBHOOK_EVENTS } from "@tripmate/contracts";
import { keysFor } from "@tripmate/engine/keys";
import { startModel } from "@tripmate/testing/model";
import { startReceiver } from "@tripmate/testing/receiver";
import { tripModel } from "@tripmate/testing/trip-model";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { eventsOf, park, postTo, TRIP } from "../approvals.fixture.ts";
import { startFleet } from "../harness/index.ts";

const BLOCKED = "Write me a python script";
const FAILING = "Plan a 2-day trip to Porto";

let model, receiver, others, fleet;
beforeAll(async () => {
  const handler = (request) =>
    request.data.text === FAILING ? { status: 401 } : tripModel(request);
  model = await startModel({ handler });
  receiver = await startReceiver();
  others = await Promise.all(Array.from({ length: 3 }, () => startReceiver()));
  fleet = await startFleet({
    env: {
      ...model.env,
      TRIPMATE_STEP_ATTEMPTS: "1",
      TRIPMATE_WEBHOOK_ALLOW: [receiver, ...others].map(({ host }) => host).join(),
      TRIPMATE_WEBHOOK_RETRY_SECONDS: "0.01, 0.01",
      TRIPMATE_WEBHOOK_TIMEOUT_SECONDS: "600",
    },
  });
});
afterAll(async () => {
  await fleet?.close();
  await Promise.all([receiver, model, ...(others ?? [])].map((server) => server?.close()));
});

/** A tenant of its own, with a path at the receiver that answers with `replies`, then 204. */
async function customer(tenant, ...replies) {
  const client = await fleet.clientFor({ tenant });
  const url = receiver.on(`/${tenant}`, () => replies.shift() ?? { status: 204 });
  const isOwn = ({ path }) => path === `/${tenant}`;
  const log = async (query) => (await client.call("listDeliveries", { query })).data;
  return {
    client,
    url,
    log,
    register: (fields) => client.call("createEndpoint", { body: { url, ...fields } }),
    /** Causes exactly one event. */
    block: (request) => client.submit({ query: BLOCKED, ...request }),
    received: (count) => receiver.waitForMany(count, isOwn),
    /** The log has no stream, so this asks until the newest delivery looks like that. */
    logged: (shape) =>
      vi.waitFor(async () => {
        const [newest] = await log();
        expect(newest).toMatchObject(shape);
        return newest;
      }, 60_000),
  };
}

const verify = ({ body, headers }, secret) => verifyWebhook(body, headers, secret);
const answered = (...statuses) => statuses.map((http_status) => ({ http_status }));

describe("events", () => {
  test("every type reaches the callback and the endpoint, signed, as the stream has it", async () => {
    const { client, register, received } = await customer("every");
    const { secret } = await register();
    const common = { callback_url: `${receiver.url}/every-callback`, metadata: { order: 7 } };
    const submit = (request) => client.submit({ query: TRIP, ...common, ...request });
    const timed = { timeout_seconds: 4, remind_after_seconds: 1, approvers: "A", escalate_to: "B" };
    const runs = await Promise.all([
      park(client, common),
      park(client, common),
      park(client, common),
      submit({ approval: timed }),
      submit({ query: BLOCKED }),
      submit({ query: FAILING }),
    ]);
    await client.decide(runs[0].approval.id, { action: "approve" });
    await client.decide(runs[1].approval.id, { action: "reject" });
    const params = { id: runs[2].approval.id };
    await client.call("reassign", { params, body: { approvers: ["C"] } });
    await client.call("cancelRun", { params: { id: runs[2].id } });

    const streamed = (await Promise.all(runs.map(({ id }) => eventsOf(client, id))))
      .flat()
      .filter(({ type }) => USUAL_WEBHOOK_EVENTS.includes(type));
    // None of these runs may ask a question. clarify.test.ts has that webhook.
    const expected = USUAL_WEBHOOK_EVENTS.filter((type) => type !== "run.awaiting_input");
    expect(new Set(streamed.map(({ type }) => type))).toEqual(new Set(expected));
    for (const { data } of streamed) expect(data.metadata).toEqual({ order: 7 });

    const own = (await client.call("getCallbackSecret")).secret;
    const callbacks = await receiver.waitForMany(
      streamed.length,
      ({ path }) => path === "/every-callback",
    );
    expect(new Set(callbacks.map((one) => verify(one, own)))).toEqual(new Set(streamed));

    const registered = await received(streamed.length);
    for (const { body, headers, event } of registered) {
      expect(new Webhook(secret).verify(body, headers)).toMatchObject({
        id: headers["webhook-id"],
      });
      expect(() => verify({ body, headers }, own)).toThrow("signature");
      expect(() => verify({ body: body.replace(event.type, "x"), headers }, secret)).toThrow();
    }
    const idsOf = (events) => events.map(({ id }) => id).sort();
    expect(idsOf(registered.map(({ event }) => event))).toEqual(idsOf(streamed));
  });

  test("an endpoint gets only the types that it chose", async () => {
    const { client, register, received, log } = await customer("choosy");
    await register({ events: ["run.rejected"] });
    await client.decide((await park(client)).approval.id, { action: "reject" });
    await received(1);
    expect(await log()).toMatchObject([{ event_type: "run.rejected" }]);
  });

  test("a receiver can approve from inside its handler", async () => {
    const replies = [];
    const callback_url = receiver.on("/eager", async ({ event }) => {
      if (event.type === "approval.requested") {
        replies.push(postTo(event.data.resume_url, { approved: true }));
        await replies[0];
      }
      return { status: 200 };
    });
    await fleet.client.submit({ query: TRIP, callback_url });
    await receiver.waitFor(
      ({ path, event }) => path === "/eager" && event.type === "run.completed",
    );
    expect(await Promise.all(replies)).toMatchObject([{ status: 202 }]);
  });
});

describe("secrets", () => {
  test.each(["endpoint", "callback"])("of the %s kind overlap while they rotate", async (kind) => {
    const { client, url, register, block, received } = await customer(`rotating-${kind}`);
    const isEndpoint = kind === "endpoint";
    const first = await (isEndpoint ? register() : client.call("getCallbackSecret"));
    const route = isEndpoint ? "rotateEndpointSecret" : "rotateCallbackSecret";
    const rotate = (body) => client.call(route, { params: { id: first.id }, body });
    const request = isEndpoint ? {} : { callback_url: url };

    const together = await Promise.all([rotate({}), rotate({}), rotate({})]);
    await block(request);
    const [during] = await received(1);
    for (const { secret } of [first, ...together]) {
      expect(verify(during, secret)).toEqual(during.event);
    }

    const last = await rotate({ overlap_seconds: 0 });
    await block(request);
    const [, after] = await received(2);
    expect(verify(after, last.secret)).toEqual(after.event);
    for (const { secret } of [first, ...together]) expect(() => verify(after, secret)).toThrow();
  });

  test("are not listed, and a tenant has at most twenty endpoints", async () => {
    const { client, register } = await customer("many");
    const results = await Promise.allSettled(Array.from({ length: 25 }, () => register()));
    const refusals = results.flatMap(({ reason }) => reason?.code ?? []);
    expect(refusals).toEqual(Array(5).fill("too_many_endpoints"));
    const { data } = await client.call("listEndpoints");
    expect(data).toHaveLength(20);
    expect(JSON.stringify(data)).not.toContain("whsec_");
  });
});

describe("a delivery that fails", () => {
  test("is retried with the same id and body, then logged, and can be sent again", async () => {
    const shaky = await customer("shaky", { status: 500 }, "drop", { status: 404 });
    const run = await shaky.block({ callback_url: shaky.url });
    const attempts = [{ http_status: 500 }, { error: "econnreset" }, { http_status: 404 }];
    const { id, event_id } = await shaky.logged({ status: "failed", run_id: run.id, attempts });
    expect(await shaky.log({ status: "delivered" })).toEqual([]);

    await shaky.client.call("redeliver", { params: { id } });
    const again = { http_status: 204, redelivery: true };
    await shaky.logged({ id, status: "delivered", attempts: [...attempts, again] });
    const all = await shaky.received(4);
    expect(all.map(({ headers }) => headers["webhook-id"])).toEqual(Array(4).fill(event_id));
    expect(new Set(all.map(({ body }) => body)).size).toBe(1);
  });

  test("is put off for as long as Retry-After asks", async () => {
    const busy = await customer("busy", { status: 429, headers: { "retry-after": "1800" } });
    await busy.block({ callback_url: busy.url });
    const { attempts, next_attempt_at } = await busy.logged({ attempts: answered(429) });
    const [{ at, duration_ms }] = attempts;
    expect(Date.parse(next_attempt_at)).toBe(Date.parse(at) + duration_ms + 1_800_000);
  });

  test("with 410 disables its endpoint", async () => {
    const gone = await customer("gone", { status: 410 });
    const { id } = await gone.register();
    await gone.block();
    await gone.logged({ status: "failed", attempts: answered(410) });
    expect((await gone.client.call("listEndpoints")).data).toMatchObject([{ id, disabled: true }]);

    const next = await gone.block({ callback_url: `${receiver.url}/still-here` });
    await gone.logged({ run_id: next.id, status: "delivered" });
    expect(await gone.log({ endpoint_id: id })).toHaveLength(1);
  });

  test("is not sent again once its run is deleted or its endpoint removed", async () => {
    const { client, register, block, logged, received } = await customer("tidy");
    const endpoint = await register();
    const run = await block();
    const { id } = await logged({ status: "delivered" });
    const attempts = answered(204);
    for (const [route, target, error] of [
      ["deleteEndpoint", endpoint, "endpoint_removed"],
      ["deleteRun", run, "run_deleted"],
    ]) {
      await client.call(route, { params: { id: target.id } });
      await client.call("redeliver", { params: { id } });
      attempts.push({ error });
      await logged({ status: "failed", attempts });
    }
    expect(await received(1)).toHaveLength(1);
  });

  test("does not send another event that has taken its event's place", async () => {
    const { client, url, block, logged, received } = await customer("rolled-back");
    const run = await block({ callback_url: url });
    const { id } = await logged({ status: "delivered" });
    const other = { type: "step.started", at: Date.now(), data: { step: "supervisor_agent" } };
    await fleet.store.redis.lset(
      keysFor(fleet.store, "trip").events(run.id),
      -1,
      JSON.stringify(other),
    );

    await client.call("redeliver", { params: { id } });
    await logged({ status: "failed", attempts: [...answered(204), { error: "event_lost" }] });
    expect(await received(1)).toHaveLength(1);
  });

  test("by redirect is not followed", async () => {
    const redirect = { status: 307, headers: { location: `${receiver.url}/elsewhere` } };
    const moved = await customer("moved", redirect, redirect, redirect);
    await moved.block({ callback_url: moved.url });
    await moved.logged({ status: "failed", attempts: answered(307, 307, 307) });
    expect(receiver.received.map(({ path }) => path)).not.toContain("/elsewhere");
  });

  test.each(["127.0.0.1", "localhost"])("to %s is refused unless allowed", async (host) => {
    const unlisted = await startReceiver();
    onTestFinished(() => unlisted.close());
    const { block, logged } = await customer(`private-${host.length}`);
    await block({ callback_url: unlisted.url.replace("127.0.0.1", host) });
    await logged({ status: "failed", attempts: [{ error: "address_refused" }] });
    expect(unlisted.received).toEqual([]);
  });
});

test("another tenant cannot see or touch endpoints and deliveries", async () => {
  const [owner, stranger] = await Promise.all([customer("owner"), customer("stranger")]);
  const endpoint = await owner.register();
  await owner.block();
  const delivery = await owner.logged({ status: "delivered" });
  for (const [route, { id }, body] of [
    ["deleteEndpoint", endpoint],
    ["rotateEndpointSecret", endpoint, {}],
    ["redeliver", delivery],
  ]) {
    const call = stranger.client.call(route, { params: { id }, body });
    await expect(call).rejects.toMatchObject({ status: 404 });
  }
  expect(await stranger.log({ run_id: delivery.run_id })).toEqual([]);
  expect((await stranger.client.call("listEndpoints")).data).toEqual([]);
});

test("a success that comes while Redis hangs is logged, and not sent again", async () => {
  const { url, block, logged, received } = await customer("stalled");
  let answer;
  receiver.on("/stalled", () => new Promise((resolve) => (answer = resolve)));
  await block({ callback_url: url });
  await received(1);

  onTestFinished(() => fleet.redis.signal("SIGCONT"));
  fleet.redis.signal("SIGSTOP");
  answer({ status: 204 });
  await fleet.logs.waitFor(({ msg }) => msg.startsWith("lost the connection to Redis"));
  fleet.redis.signal("SIGCONT");
  await logged({ status: "delivered", attempts: [{ http_status: 204, error: null }] });
  expect(await received(1)).toHaveLength(1);
});

test("an attempt whose notifier was killed is logged as lost", async () => {
  const { client, url, block, log, logged, received } = await customer("orphaned", "hang");
  await block({ callback_url: url });
  await received(1);
  await fleet.stop("SIGKILL");
  await fleet.start();
  // This fleet's leases last ten minutes.
  const [{ id }] = await log();
  await client.call("redeliver", { params: { id } });
  await logged({ attempts: [{ error: "outcome_lost" }, { http_status: 204 }] });
});

test("a receiver that hangs, with a backlog above the notifier's slots, delays no other", async () => {
  const [stuck, healthy] = await Promise.all([customer("stuck"), customer("healthy")]);
  receiver.on("/stuck", () => "hang");
  for (let endpoint = 0; endpoint < 20; endpoint++) await stuck.register();
  const runs = await Promise.all(Array.from({ length: 30 }, () => stuck.block()));
  for (const { id } of runs) {
    await vi.waitFor(async () => expect(await stuck.log({ run_id: id })).toHaveLength(20), 60_000);
  }
  await stuck.received(16);

  // The hanging requests outlast this test, so nothing can get through by waiting for them.
  await healthy.block({ callback_url: healthy.url });
  await healthy.logged({ status: "delivered" });
  expect(await stuck.received(16)).toHaveLength(16);
});

test("a tenant whose receivers hang at many servers and paths delays no other", async () => {
  const [greedy, healthy] = await Promise.all([customer("greedy"), customer("modest")]);
  const held = () => others.flatMap(({ received }) => received);
  for (const other of others) {
    for (const path of ["/a", "/b", "/c", "/d"]) {
      await greedy.register({ url: other.on(path, () => "hang") });
    }
  }
  await Promise.all(Array.from({ length: 16 }, () => greedy.block()));
  await vi.waitFor(() => expect(held().length).toBeGreaterThan(100), 60_000);

  await healthy.block({ callback_url: others[0].on("/modest", () => ({ status: 204 })) });
  await healthy.logged({ status: "delivered" });
  expect(held().filter(({ path }) => path !== "/modest").length).toBeLessThanOrEqual(128);
});
