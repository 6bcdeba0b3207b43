import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { describe, expect, onTestFinished, test } from "vitest";
import { TripMateClient, TripMateError, verifyWebhook } from "./index.ts";

const eventOf = (n) => ({
  id: `evt_${n}`,
  type: "run.queued",
  timestamp: "2027-01-01T00:00:00Z",
  data: {},
});
const frameOf = (n) => `id: evt_${n}\ndata: ${JSON.stringify(eventOf(n))}\n\n`;

const drop = (response) => response.destroy();
const answer = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(typeof body === "object" ? JSON.stringify(body) : body);
const problem = (status, code, headers) =>
  answer(status, { title: "", status, code, detail: "No." }, headers);

/** A client of a server that gives these replies in turn. */
async function clientOf(...replies) {
  const requests = [];
  const server = createServer((request, response) => replies[requests.push(request) - 1](response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const client = new TripMateClient({ url: `http://127.0.0.1:${server.address().port}/` });
  return { client, requests, sent: (name) => requests.map(({ headers }) => headers[name]) };
}

describe("requests", () => {
  test("a submission is repeated under one idempotency key until it is answered", async () => {
    const { client, sent } = await clientOf(drop, problem(503, "x"), answer(202, { id: "run_1" }));
    expect(await client.submit({ query: "Rome" })).toEqual({ id: "run_1" });
    expect(sent("idempotency-key")).toEqual(Array(3).fill(expect.any(String)));
    expect(new Set(sent("idempotency-key")).size).toBe(1);
  });

  test.each([
    ["a refusal", "getRun", problem(404, "not_found"), "not_found"],
    ["a long wait", "getRun", problem(429, "rate_limited", { "retry-after": 60 }), "rate_limited"],
    ["a request that is unsafe to repeat", "retry", answer(502, "<html>"), "http_error"],
  ])("%s throws at once", async (_, method, reply, code) => {
    const { client, requests } = await clientOf(reply);
    const error = await client[method]("run_1").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TripMateError);
    expect([error.code, requests.length]).toEqual([code, 1]);
  });

  test("an answer is repeated under its question's number, and without one is not", async () => {
    const bodies = [];
    const recording = (reply) => async (response) => {
      bodies.push(await json(response.req));
      reply(response);
    };
    const { client } = await clientOf(
      answer(200, { question: { number: 1 } }),
      recording(drop),
      recording(answer(202, { id: "run_1" })),
      answer(200, { question: null }),
      recording(problem(503, "x")),
    );
    expect(await client.answer("run_1", "Maine")).toEqual({ id: "run_1" });
    await expect(client.answer("run_1", "Maine")).rejects.toMatchObject({ status: 503 });
    const numbered = { text: "Maine", question_number: 1 };
    expect(bodies).toEqual([numbered, numbered, { text: "Maine" }]);
  });

  test("wait asks again while the run is active, and accepts a status it does not know", async () => {
    const { client } = await clientOf(
      answer(200, { status: "running" }),
      answer(200, { status: "new" }),
    );
    expect(await client.wait("run_1")).toEqual({ status: "new" });
  });

  test("an id cannot lead to another route", async () => {
    const { client, requests } = await clientOf(answer(200, {}));
    await expect(client.getRun("")).rejects.toThrow("not a valid id");
    await client.getRun("../keys?x");
    expect(requests.map(({ url }) => url)).toEqual(["/v1/runs/..%2Fkeys%3Fx"]);
  });
});

describe("streams", () => {
  test("resume after the last whole event, through cuts and refusals", async () => {
    const { client, sent } = await clientOf(
      answer(200, frameOf(1) + frameOf(2).slice(0, 30)),
      drop,
      problem(503, "store_unavailable"),
      answer(200, `: alive\n\n${frameOf(2)}${frameOf(3)}`),
      answer(204),
    );
    const events = [];
    for await (const event of client.stream("run_1")) events.push(event);
    expect(events).toEqual([1, 2, 3].map(eventOf));
    expect(sent("last-event-id")).toEqual([undefined, "evt_1", "evt_1", "evt_1", "evt_3"]);
  });

  test("stop when their signal aborts", async () => {
    const { client } = await clientOf((response) => response.write(frameOf(1)));
    const leaving = new AbortController();
    const events = client.stream("run_1", { signal: leaving.signal });
    await events.next();
    leaving.abort();
    await expect(events.next()).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("verifyWebhook", () => {
  const secret = `whsec_${btoa("a secret of twenty-four b")}`;
  const body = JSON.stringify(eventOf(1));
  const signed = (at = new Date(), key = secret) => ({
    "Webhook-Id": "evt_1",
    "Webhook-Timestamp": String(Math.floor(at / 1000)),
    "Webhook-Signature": new Webhook(key).sign("evt_1", at, body),
  });

  test("gives the event, from plain headers or those of fetch", () => {
    expect(verifyWebhook(body, signed(), secret)).toEqual(eventOf(1));
    expect(verifyWebhook(body, new Headers(signed()), secret)).toEqual(eventOf(1));
  });

  test.each([
    ["a changed body", `${body} `, () => signed(), /signature/],
    ["another secret", body, () => signed(new Date(), btoa("other")), /signature/],
    ["an old signature", body, () => signed(new Date(Date.now() - 360_000)), /too old/],
    ["no signature", body, () => ({}), /headers/],
  ])("refuses %s", (_, text, headers, message) => {
    expect(() => verifyWebhook(text, headers(), secret)).toThrow(message);
  });
});
