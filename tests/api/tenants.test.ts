import { Validator } from "@seriousme/openapi-schema-validator";
import { TripMateClient } from "@tripmate/client";
import { readServerInfo } from "@tripmate/platform";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { collect, DUBAI, keysHolding, useApi } from "./api.fixture.ts";
import { createReplyCheck } from "./openapi.fixture.ts";

const operator = "a-bootstrap-key-for-tests";
const { fleet, send } = await useApi({
  services: ["gateway", "approval"],
  env: { TRIPMATE_BOOTSTRAP_KEY: operator },
});
const { body: document } = await send("GET /openapi.json", { key: null });
const operations = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
);

describe("the OpenAPI document", () => {
  test("is valid 3.1, and each reference in it resolves", async () => {
    const validator = new Validator();
    expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    expect(() => validator.resolveRefs()).not.toThrow();
  });

  test("catches a reply that departs from it", async () => {
    const altered = structuredClone(document);
    delete altered.components.schemas.Me.properties.role;
    const headers = { authorization: `Bearer ${fleet.key}` };
    const reply = await fetch(`${fleet.url}/v1/me`, { headers });
    expect(await createReplyCheck(JSON.stringify(altered))("get", reply)).toMatch(/additional/);
  });
});

describe("access", () => {
  test("every operation needs a key", async () => {
    expect(operations.length).toBeGreaterThan(20);
    for (const line of operations) {
      for (const key of [null, "tm_unknown"]) {
        expect(await send(line, { key }), line).toMatchObject({
          status: 401,
          headers: { "www-authenticate": "Bearer" },
        });
      }
    }
  });

  test.each([
    ["approver", "POST /v1/runs"],
    ["approver", "POST /v1/runs/x/cancel"],
    ["approver", "POST /v1/runs/x/retry"],
    ["approver", "DELETE /v1/runs/x"],
    ["approver", "GET /v1/keys"],
    ["submitter", "POST /v1/approvals/x/resume"],
    ["submitter", "GET /v1/approvals"],
    ["submitter", "POST /v1/keys"],
    ["submitter", "DELETE /v1/keys/x"],
    ["admin", "PUT /v1/limits"],
    ["admin", "GET /v1/keys?tenant=globex"],
    ["admin", "GET /v1/usage?tenant=globex"],
  ])("%s keys may not %s", async (role, line) => {
    const reply = await send(line, { key: await fleet.createKey({ role }) });
    expect(reply).toMatchObject({ status: 403, body: { code: "forbidden" } });
  });

  test("sign-in cannot be required on a fleet with no provider", async () => {
    const reply = await send("PUT /v1/sign-in", { body: { required: true } });
    expect(reply).toMatchObject({ status: 409, body: { code: "sign_in_unavailable" } });
    expect((await send("GET /v1/sign-in")).body).toEqual({ required: false, available: false });
  });

  test("another tenant's run is a 404 on every route, and in no list", async () => {
    const { id } = await fleet.client.submit({ query: DUBAI, external_id: "mine" });
    const key = await fleet.createKey({ tenant: "globex" });
    for (const line of operations.filter((each) => each.includes("/v1/runs/{id}"))) {
      const body = line.endsWith("/input") ? { text: "Lisbon" } : undefined;
      expect((await send(line.replace("{id}", id), { key, body })).status, line).toBe(404);
    }
    expect((await send("GET /v1/runs", { key })).body.data).toEqual([]);
    expect((await send("GET /v1/runs?external_id=mine", { key })).body.data).toEqual([]);
    expect((await fleet.client.getRun(id)).status).toBe("queued");
  });
});

describe("keys", () => {
  test("a key is shown once, stored hashed, listed, and dead once revoked", async () => {
    const body = { role: "submitter", name: "shop" };
    const { key, ...record } = (await send("POST /v1/keys", { body })).body;
    expect((await send("GET /v1/me", { key })).body).toEqual(record);
    expect((await send("GET /v1/keys")).body.data).toContainEqual(record);
    expect(await keysHolding(fleet, key)).toEqual([]);

    const stranger = await fleet.createKey({ tenant: "globex" });
    expect((await send(`DELETE /v1/keys/${record.id}`, { key: stranger })).status).toBe(404);
    expect((await send(`DELETE /v1/keys/${record.id}`)).status).toBe(204);
    expect((await send("GET /v1/me", { key })).status).toBe(401);
    expect((await send("GET /v1/keys")).body.data).not.toContainEqual(record);
  });

  test("only an operator makes or revokes an operator's key, or acts for others", async () => {
    const body = { tenant: "acme", role: "operator", name: "on call" };
    expect((await send("POST /v1/keys", { body })).status).toBe(403);
    const { id } = (await send("POST /v1/keys", { body, key: operator })).body;
    expect((await send(`DELETE /v1/keys/${id}`)).status).toBe(403);
    expect((await send(`DELETE /v1/keys/${id}?tenant=acme`, { key: operator })).status).toBe(204);
  });

  test("a stream that is open sends nothing more once its key is revoked", async () => {
    const client = await fleet.clientFor();
    const { id } = await client.submit({ query: DUBAI });
    const events = client.stream(id);
    await events.next();
    await send(`DELETE /v1/keys/${(await client.call("whoAmI")).id}`);
    await fleet.client.cancel(id);
    await expect(collect(events)).rejects.toMatchObject({ code: "unauthorized" });
  });
});

test("lists page newest first without gaps or repeats, and filter", async () => {
  const client = await fleet.clientFor({ tenant: "lister" });
  const ids = [];
  for (let n = 0; n < 12; n++) {
    ids.unshift((await client.submit({ query: DUBAI, external_id: `order ${n % 2}/é` })).id);
  }
  const cancelled = ids.slice(3, 6);
  for (const id of cancelled) await client.cancel(id);

  async function listAll(filter, betweenPages = () => undefined) {
    const seen = [];
    for (let cursor = ""; cursor !== null; await betweenPages()) {
      const page = await client.call("listRuns", { query: { ...filter, cursor, limit: 2 } });
      seen.push(...page.data.map(({ id }) => id));
      cursor = page.next_cursor;
    }
    return seen;
  }
  const odd = ids.filter((_, at) => at % 2 === 0);
  expect(await listAll({ status: "cancelled" })).toEqual(cancelled);
  expect(await listAll({ external_id: "order 1/é" })).toEqual(odd);
  expect(await listAll({ external_id: "order 1/é", status: "cancelled" })).toEqual([ids[4]]);
  expect(await listAll({}, () => client.submit({ query: DUBAI }))).toEqual(ids);
});

test("a wait that runs out gives the run as it is, and there is no plan yet", async () => {
  const { id } = await fleet.client.submit({ query: DUBAI });
  expect((await send(`GET /v1/runs/${id}?wait=0.05`)).body.status).toBe("queued");
  expect(await send(`GET /v1/runs/${id}/plan`)).toMatchObject({
    status: 409,
    body: { code: "no_plan", run_status: "queued" },
  });
});

describe("a tenant that a query names", () => {
  const body = { role: "admin", name: "first" };

  test("gets the key that an operator creates", async () => {
    for (const tenant of ["north", "south"]) {
      const { key } = (await send(`POST /v1/keys?tenant=${tenant}`, { key: operator, body })).body;
      expect((await send("GET /v1/me", { key })).body.tenant).toBe(tenant);
    }
    expect((await send("POST /v1/keys?tenant=north", { body })).status).toBe(403);
  });

  test.each([
    ["?tenant=north", { tenant: "south" }],
    ["?tenant=north&tenant=south", {}],
    ["?tenant=", {}],
    ["?tenant_id=north", {}],
    ["?org=north", {}],
  ])("makes no key when it is unclear, as in %s", async (query, more) => {
    const reply = await send(`POST /v1/keys${query}`, {
      key: operator,
      body: { ...body, ...more },
    });
    expect(reply).toMatchObject({ status: 400, body: { code: "invalid_request" } });
  });

  test("is refused by every route that would not act for it", async () => {
    const takesNone = operations.filter((line) => {
      const [method, path] = line.split(" ");
      return !document.paths[path][method.toLowerCase()].parameters.some(
        ({ name }) => name === "tenant",
      );
    });
    expect(takesNone).toContain("POST /v1/runs");
    for (const line of takesNone) {
      const reply = await send(`${line}?tenant=north`, { key: operator });
      expect([reply.status, reply.body.errors[0].pointer], line).toEqual([400, "#/tenant"]);
    }
  });

  test("may be the key's own, unless the route serves all tenants", async () => {
    expect((await send("GET /v1/runs?tenant=acme")).status).toBe(200);
    const pause = await send("POST /v1/queues/supervisor/pause?tenant=default", { key: operator });
    expect(pause.status).toBe(400);
  });
});

describe("an undeclared query", () => {
  test.each([
    "GET /v1/runs",
    "GET /v1/approvals",
    "GET /v1/threads",
    "GET /v1/keys",
    "GET /v1/usage",
    "GET /v1/agents",
    "GET /v1/queues",
    "GET /v1/queues/supervisor/failures",
    "GET /v1/webhooks/endpoints",
    "GET /v1/webhooks/deliveries",
    "POST /v1/queues/supervisor/retry",
  ])("is refused by %s, unless it asks for nothing", async (line) => {
    const { body } = await send(`${line}?state=failed`, { key: operator });
    expect(body.detail).toContain("state: is not a parameter");
    const harmless = await send(`${line}?_=17&utm_source=mail&limit=5&token=x`, { key: operator });
    expect(harmless.status).toBe(200);
  });

  test("is ignored by other routes, and on a signed link", async () => {
    expect((await send("GET /v1/me?trace=1")).status).toBe(200);
    const link = await send("GET /v1/approvals/x?token=x&tenant=mail&sdata=1", { key: null });
    expect(link.body.code).toBe("invalid_link");
  });
});

describe("a tenant's share", () => {
  const { redis } = fleet.store;
  const clientOf = async (tenant) =>
    new TripMateClient({ url: fleet.url, apiKey: await fleet.createKey({ tenant }), retries: 0 });
  beforeAll(() => redis.set("tripmate:assistant-has-model", 1));

  test("of streams covers runs and threads, spares others, and comes back", async () => {
    await send("PUT /v1/limits?tenant=watcher", { key: operator, body: { open_streams: 2 } });
    const [client, other] = [await clientOf("watcher"), await clientOf("bystander")];
    const run = { params: { id: (await client.submit({ query: DUBAI })).id } };
    const thread = { params: { id: (await client.call("createThread")).id } };
    const streams = [
      await client.fetch("streamRun", run),
      await client.fetch("streamThread", thread),
    ];

    const refusal = { status: 429, code: "too_many_streams" };
    await expect(client.fetch("streamRun", run)).rejects.toMatchObject(refusal);
    const params = { id: (await other.submit({ query: DUBAI })).id };
    streams.push(await other.fetch("streamRun", { params }));
    await Promise.all(streams.map(({ body }) => body.cancel()));
    await vi.waitFor(
      async () => (await client.fetch("streamThread", thread)).body.cancel(),
      10_000,
    );
  });

  test("of memory leaves room for others, and a full Redis is logged", async () => {
    const used = Number((await readServerInfo(redis, "memory")).get("used_memory"));
    await redis.config("SET", "maxmemory", Math.round((used + 16_000_000) / 0.8));
    onTestFinished(() => redis.config("SET", "maxmemory", 0));
    await send("PUT /v1/limits?tenant=hoarder", { key: operator, body: { memory_percent: 30 } });
    const [hoarder, other] = [await clientOf("hoarder"), await clientOf("modest")];
    const body = new Blob(["word ".repeat(100_000)]);
    async function hoard() {
      const params = { id: (await hoarder.call("createThread")).id };
      await hoarder.call("attach", { params, query: { name: "notes.txt" }, body });
      await hoard();
    }

    await expect(hoard()).rejects.toMatchObject({
      code: "store_full",
      problem: { detail: expect.stringContaining("its share") },
    });
    expect((await other.submit({ query: DUBAI })).status).toBe("queued");

    await redis.config("SET", "maxmemory", 1);
    await vi.waitFor(
      () => expect(other.submit({ query: DUBAI })).rejects.toMatchObject({ code: "store_full" }),
      10_000,
    );
    const warning = await fleet.logs.waitFor(({ msg }) => msg.startsWith("Redis is full, so"));
    expect(warning).toMatchObject({ level: "warn", max_bytes: 1 });
  });
});
