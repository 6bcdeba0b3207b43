import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { DUBAI, useApi } from "./api.fixture.ts";

const { fleet, send } = await useApi({ services: ["gateway"] });

const storedWork = async () =>
  (await fleet.store.redis.keys("*")).filter((key) =>
    /:(trip|queue|idempotency):(?!.*:meta$)/.test(key),
  );
const nested = (depth) =>
  `{"query":"Dubai","metadata":{"a":${"[".repeat(depth)}${"]".repeat(depth)}}}`;
const trip = (fields) => ({ trip: { destinations: ["Dubai"], ...fields } });

describe("a bad submission names its field and queues nothing", () => {
  test.each([
    ["no body", undefined, "query"],
    ["an empty object", {}, "query"],
    ["a blank query", { query: " \n" }, "query"],
    ["an invisible query", { query: "\u200B\u0000" }, "query"],
    ["a query that is no text", { query: 7 }, "query"],
    ["8,001 characters", { query: "x".repeat(8001) }, "query: is over the limit of 8000"],
    ["a trip that says nothing", { trip: { destinations: [] } }, "query"],
    ["a misspelt field", { query: DUBAI, callbackUrl: "x" }, "callbackUrl: is not a known"],
    ["an unknown agent", { query: DUBAI, agents: ["spa_agent"] }, "agents.0"],
    ["a callback that is not HTTP", { query: DUBAI, callback_url: "ftp://x" }, "callback_url"],
    ["large metadata", { query: DUBAI, metadata: { a: "x".repeat(5000) } }, "metadata"],
    ["metadata nested without end", nested(100_000), "metadata"],
    ["no such date", trip({ start_date: "2027-02-30" }), "trip.start_date"],
    ["dates in reverse", trip({ start_date: "2027-03-02", end_date: "2027-03-01" }), "end_date"],
    [
      "a start in 9999",
      trip({ start_date: "9999-12-31" }),
      "trip.start_date: must be in the years",
    ],
    [
      "an end in the year 0",
      trip({ end_date: "0000-01-01", days: 5 }),
      "trip.end_date: must be in",
    ],
    ["an event in 9999", trip({ events: [{ name: "Fair", date: "9999-12-31" }] }), "events.0.date"],
    ["a budget of almost nothing", trip({ budget: { amount: 5e-324 } }), "at least 0.01"],
    ["ligatures that unfold past the limit", { query: "\uFDFA".repeat(7970) }, "written out"],
    ["arrows that do", { query: "→".repeat(7970) }, "query: is over the limit of 8000"],
    ["a name that does", trip({ origin: { name: "\uFDFA".repeat(200) } }), "trip.origin.name"],
    ["a place that is a number", trip({ origin: 5 }), "trip.origin: must be a name"],
    ["no timeout", { query: DUBAI, approval: { timeout_seconds: 0 } }, "approval.timeout_seconds"],
    ["a list", [], "body"],
    ["a JSON string", '"Dubai"', "body: Invalid input: expected object"],
  ])("%s", async (_, body, detail) => {
    const reply = await send("POST /v1/runs", { body, headers: { "idempotency-key": "k" } });
    expect(reply).toMatchObject({ status: 400, body: { code: "invalid_request" } });
    expect(reply.body.detail).toContain(detail);
    expect(await storedWork()).toEqual([]);
  });

  const huge = JSON.stringify({ query: "x".repeat(256 * 1024) });
  const valid = { query: DUBAI };
  test.each([
    [400, "invalid_json", "body", '{"query": "Dubai"', {}],
    [400, "invalid_json", "body", "query=Dubai", {}],
    [413, "body_too_large", "256 KB", huge, {}],
    [413, "body_too_large", "256 KB", gzipSync(huge), { "content-encoding": "gzip" }],
    [415, "unsupported_encoding", "UTF-8", valid, { "content-type": "text/plain; charset=runic" }],
    [400, "invalid_request", "idempotency-key", valid, { "idempotency-key": "" }],
    [400, "invalid_request", "idempotency-key", valid, { "idempotency-key": "k".repeat(256) }],
  ])("%i %s, naming %s", async (status, code, detail, body, headers) => {
    const reply = await send("POST /v1/runs", { body, headers });
    expect(reply).toMatchObject({ status, body: { code } });
    expect(reply.body.detail).toContain(detail);
    expect(await storedWork()).toEqual([]);
  });
});

test.each([
  ["GET /v1/runs?limit=101", 400, "limit"],
  ["GET /v1/runs?status=done", 400, "status"],
  ["GET /v1/runs?cursor=(", 400, "cursor"],
  ["GET /v1/runs/run_1?wait=61", 400, "wait"],
  ["GET /v1/runs/run_1/plan?format=pdf", 400, "format"],
  ["GET /v1/runs/run_1/plan?format=ics&start_date=9999-12-31", 400, "start_date"],
  ["GET /v1/runs/run_1", 404, "run"],
  ["GET /v1/runs/%E0%A4", 400, "cannot be read"],
  ["GET /v1/trips", 404, "route"],
  ["PUT /v1/runs", 405, "POST"],
  ["GET /v1/approvals", 503, "approval service"],
])("%s gets %i", async (line, status, detail) => {
  expect(await send(line)).toMatchObject({
    status,
    body: { detail: expect.stringContaining(detail) },
  });
});

test.each([
  ["a byte-order mark and CRLF", `\uFEFF{\r\n"query": "${DUBAI}\\r\\n"}`, DUBAI],
  ["nulls for what is left out", { query: DUBAI, trip: null, metadata: null }, DUBAI],
  ["8,000 characters", { query: "é".repeat(8000) }, "é".repeat(8000)],
  ["8,000 characters beyond 16 bits", { query: "🗼".repeat(8000) }, "🗼".repeat(8000)],
  ["metadata as deep as fits", nested(2000), "Dubai"],
  ["a trip alone", trip({ budget: { amount: 900, currency: "eur" } }), null],
])("a submission with %s is queued", async (_, body, query) => {
  const headers = { "idempotency-key": crypto.randomUUID() };
  const reply = await send("POST /v1/runs", { body, headers });
  expect([reply.status, reply.body.status, reply.body.query]).toEqual([202, "queued", query]);
  expect(await storedWork()).toContain(`tripmate:queue:supervisor:${reply.body.id}-0`);
});
