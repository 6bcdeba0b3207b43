import { startModel } from "@tripmate/testing/model";
import { startTavily } from "@tripmate/testing/tavily";
import { findKeys } from "@tripmate/testing/redis";
import { tripModel } from "@tripmate/testing/trip-model";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { collect, DUBAI, keysHolding, useApi } from "./api.fixture.ts";

const USAGE = { input: 1000, output: 100 };
const CALL_USD = (1000 * 0.15 + 100 * 0.6) / 1e6;

let refused;
beforeEach(() => void (refused = undefined));
const model = await startModel({
  handler(request) {
    if (!request.question) return { content: "Hello." };
    return request.question === refused ? { status: 401 } : { ...tripModel(request), usage: USAGE };
  },
});
const tavily = await startTavily();
afterAll(() => Promise.all([model.close(), tavily.close()]));

const priced = { TRIPMATE_MODEL: "openai:gpt-4o-mini", OPENAI_API_KEY: "stand-in" };
const { fleet, send } = await useApi({ env: { ...model.env, ...priced, ...tavily.env } });
const { client } = fleet;

const settled = async (request, as = client) => as.wait((await as.submit(request)).id);
async function decided(run, decision) {
  await client.decide(run.approval.id, decision);
  return client.wait(run.id);
}

describe("an idempotency key", () => {
  const submit = (key, body, more) =>
    send("POST /v1/runs", { body, headers: { "idempotency-key": key }, ...more });

  test("gives one run to 20 callers at once, and again after it has ended", async () => {
    const body = { query: DUBAI, external_id: "once", metadata: { a: 1, b: 2 } };
    const replies = await Promise.all(Array.from({ length: 20 }, () => submit("k1", body)));
    const { id } = replies[0].body;
    for (const reply of replies) {
      expect(reply).toMatchObject({ status: 202, headers: { location: `/v1/runs/${id}` } });
    }
    expect(replies.filter(({ headers }) => !headers["idempotent-replayed"])).toHaveLength(1);

    await decided(await client.wait(id), { action: "approve" });
    const reordered = { metadata: { b: 2, a: 1 }, external_id: "once", query: DUBAI };
    expect((await submit('"k1"', reordered)).body).toMatchObject({ id, status: "completed" });
    expect(await submit("k1", { ...body, metadata: { a: 1 } })).toMatchObject({
      status: 422,
      body: { code: "idempotency_key_reused" },
    });
    expect((await send("GET /v1/runs?external_id=once")).body.data).toHaveLength(1);
  });

  test("belongs to one tenant, and is free again once its run is deleted", async () => {
    const body = { query: "Write a poem" };
    const { id } = (await submit("k2", body)).body;
    const key = await fleet.createKey({ tenant: "globex" });
    expect((await submit("k2", body, { key })).body.id).toMatch(RegExp(`^(?!${id})run_`));
    await client.delete(id);
    expect((await submit("k2", { query: "Write a joke" })).status).toBe(202);
  });

  test("is the same with and without quotes for a thread's message too", async () => {
    const { id } = await client.call("createThread");
    const params = { id };
    for (const key of ['"k3"', "k3"]) {
      const headers = { "idempotency-key": key };
      const sent = await client.call("sendMessage", { params, headers, body: { content: "Hi" } });
      expect(sent.turn).toBe(1);
    }
    const { messages } = await client.call("getThread", { params, query: { wait: 60 } });
    expect(messages.map(({ content }) => content)).toEqual(["Hi", "Hello."]);
  });
});

test("after two revisions, a retry really runs the failed step, and only that", async () => {
  let run = await settled({ query: DUBAI });
  run = await decided(run, { action: "revise", feedback: "Make it 4 days" });
  expect(run.plan.days).toHaveLength(4);
  refused = "itinerary";
  // Only a wish in free text sends the days back to the model.
  run = await decided(run, { action: "revise", feedback: "Make it 5 days, more time outdoors" });
  const error = { code: "model_key_rejected", step: "itinerary_agent" };
  expect(run).toMatchObject({ status: "failed", error });

  await client.retry(run.id);
  expect(await client.wait(run.id)).toMatchObject({ status: "failed", error });
  refused = undefined;
  expect(await client.retry(run.id)).toMatchObject({ status: "queued", error: null });
  const parked = await client.wait(run.id);

  expect(parked).toMatchObject({ status: "awaiting_approval", approval: { revision: 3 } });
  expect(parked.plan.days).toHaveLength(5);
  expect(parked.steps.slice(0, -2)).toEqual(run.steps.slice(0, -1));
  expect(parked.steps.at(-2)).toMatchObject({ name: "itinerary_agent", attempts: 3 });
  await expect(client.retry(run.id)).rejects.toMatchObject({ status: 409, code: "run_not_failed" });
});

test("cancel closes a parked run's approval, can be repeated, and spares an ended run", async () => {
  const parked = await settled({ query: DUBAI });
  const cancelled = await client.cancel(parked.id);
  expect(cancelled).toMatchObject({ status: "cancelled", approval: { status: "cancelled" } });
  expect((await client.cancel(parked.id)).status).toBe("cancelled");
  await expect(decided(parked, { action: "approve" })).rejects.toMatchObject({ status: 409 });

  const blocked = await settled({ query: "Write a poem" });
  await expect(client.cancel(blocked.id)).rejects.toMatchObject({ code: "run_ended" });
});

test.each(["awaiting_approval", "completed"])(
  "deleting a run that is %s leaves none of its text in Redis",
  async (status) => {
    const marker = "Zyxmarker";
    const request = {
      query: `Plan a 3-day trip to Dubai and ${marker} from Mumbai, on a budget, with weather`,
      trip: { preferences: [marker], purpose: marker },
      metadata: { [marker]: marker },
      external_id: marker,
      callback_url: `${fleet.url}/${marker}`,
      approval: { approvers: [marker] },
    };
    const { id } = await client.submit(request, { idempotencyKey: marker });
    const feedback = `Make it 4 days, for ${marker}`;
    let run = await decided(await client.wait(id), { action: "revise", feedback, actor: marker });
    if (status === "completed") run = await decided(run, { action: "approve", feedback: marker });
    expect(run.status).toBe(status);
    expect(await findKeys(fleet.store, "*:tool:result:*")).not.toEqual([]);
    expect(await keysHolding(fleet, marker)).not.toEqual([]);

    await client.delete(id);

    expect(await keysHolding(fleet, marker)).toEqual([]);
    await expect(client.getRun(id)).rejects.toMatchObject({ status: 404 });
    await expect(collect(client.stream(id))).rejects.toMatchObject({ status: 404 });
  },
);

describe("tokens and cost", () => {
  test("add up from steps to runs to the tenant", async () => {
    const spender = await fleet.clientFor({ tenant: "spender" });
    const run = await settled({ query: DUBAI }, spender);
    await settled({ query: "Write a poem" }, spender);
    const usageOf = (calls) => ({
      model_calls: calls,
      input_tokens: calls * USAGE.input,
      output_tokens: calls * USAGE.output,
      cost_usd: expect.closeTo(calls * CALL_USD, 7),
    });

    expect(run.steps.map(({ usage }) => usage)).toEqual([2, 1, 1, 0, 1, 0].map(usageOf));
    expect(run.steps[0].model).toBe("openai:gpt-4o-mini");
    expect(run.usage).toEqual(usageOf(5));
    const usage = await spender.call("getUsage", { query: { days: 2 } });
    expect(usage.data).toHaveLength(2);
    expect(usage.total).toEqual(usageOf(6));
  });

  test.each([
    ["the request's", 3000, 200_000],
    ["the tenant's", 100_000, 3000],
  ])("stop at %s cap", async (_, max_tokens, tokens_per_run) => {
    const capped = await fleet.clientFor({ tenant: "capped", role: "operator" });
    await capped.call("setLimits", { body: { tokens_per_run } });
    expect(await settled({ query: DUBAI, max_tokens }, capped)).toMatchObject({
      status: "failed",
      error: { code: "token_cap_reached", step: "hotel_agent" },
      usage: { model_calls: 3 },
    });
  });
});

test("a later calendar replaces the events of an earlier one, and cancels those that went", async () => {
  const timed = [];
  async function eventsIn({ id }) {
    const { body } = await send(`GET /v1/runs/${id}/plan?format=ics&start_date=2027-03-01`);
    const events = body.match(/BEGIN:VEVENT.*?END:VEVENT/gs).map((event) => {
      const [, uid, sequence] = /-((?:day|stay|timed)-[\d-]+)@.*SEQUENCE:(\d+)/s.exec(event);
      return `${uid} ${sequence}${event.includes("STATUS:CANCELLED") ? " cancelled" : ""}`;
    });
    timed.push(...events.filter((event) => event.startsWith("timed-3-1 ")));
    return events.filter((event) => !event.startsWith("timed"));
  }
  const shorter = { action: "revise", feedback: "Make it 2 days" };
  const first = await settled({ query: DUBAI });
  expect(await eventsIn(first)).toEqual(["day-1 0", "day-2 0", "day-3 0", "stay-1 0"]);
  const second = await decided(first, shorter);
  expect(await eventsIn(second)).toEqual(["day-1 1", "day-2 1", "stay-1 1", "day-3 1 cancelled"]);
  const final = await decided(second, { action: "approve" });
  expect(await eventsIn(final)).toEqual(["day-1 2", "day-2 2", "stay-1 2", "day-3 2 cancelled"]);

  const neverExported = await decided(await settled({ query: DUBAI }), shorter);
  expect(await eventsIn(neverExported)).toEqual(["day-1 1", "day-2 1", "stay-1 1"]);
  expect(timed).toEqual(["timed-3-1 0", "timed-3-1 1 cancelled", "timed-3-1 2 cancelled"]);
});

test("a plan exports as Markdown, JSON, HTML and a calendar", async () => {
  const draft = await settled({ query: DUBAI });
  const exported = (query) => send(`GET /v1/runs/${draft.id}/plan?${query}`);
  expect((await exported("")).headers["tripmate-run-status"]).toBe("awaiting_approval");
  const run = await decided(draft, { action: "approve" });

  expect(await exported("")).toMatchObject({
    headers: { "content-type": "text/markdown; charset=utf-8", "tripmate-run-status": "completed" },
    body: run.final_response,
  });
  expect((await exported("format=json")).body).toEqual(run.plan);
  expect(await exported("format=html")).toMatchObject({
    headers: { "content-security-policy": expect.stringContaining("default-src 'none'") },
    body: expect.stringMatching(/<h1>.*Day 3/s),
  });
  expect((await exported("format=ics")).body.code).toBe("plan_has_no_dates");
  const calendar = await exported("format=ics&start_date=2027-03-01");
  expect(calendar.body).toMatch(/^BEGIN:VCALENDAR.*DTSTART[^\n]*20270303/s);
});
