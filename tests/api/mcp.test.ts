import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { TRIP } from "../approvals.fixture.ts";
import { PORTLAND } from "../questions.fixture.ts";
import { useProxiedFleet } from "./proxy.fixture.ts";

const { fleet, publicUrl } = await useProxiedFleet();

const bearer = (key) => ({ authorization: `Bearer ${key}` });

async function agentWith(holder, mode = "auto") {
  const headers = bearer(await fleet.createKey(holder));
  const client = new Client({ name: "agent", version: "1" }, { versionNegotiation: { mode } });
  const url = new URL(`${publicUrl}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
  onTestFinished(() => client.close());
  const names = (await client.listTools()).tools.map(({ name }) => name);
  async function call(name, input) {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(result.content[0].text);
    return result.structuredContent;
  }
  return { client, names, call };
}

const listTools = (headers) =>
  fetch(`${publicUrl}/mcp`, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });

describe("over MCP", () => {
  test.each([
    ["auto", "2026-07-28"],
    ["legacy", "2025-11-25"],
  ])(
    "an agent submits, answers and reads, and an approver's decides (%s)",
    async (mode, revision) => {
      const agent = await agentWith({ role: "submitter" }, mode);
      expect(agent.client.getNegotiatedProtocolVersion()).toBe(revision);
      const { run_id, question, plan } = await agent.call("submit_trip", { query: PORTLAND });
      expect([question.options, plan]).toEqual([expect.arrayContaining(["Portland, Maine"]), null]);

      const draft = await agent.call("answer_question", { run_id, text: "Portland, Maine" });
      expect(draft).toMatchObject({ status: "awaiting_approval", plan_is_final: false });
      expect(draft.plan).toContain("Day 5");

      const approver = await agentWith({ role: "approver", name: "Ana" }, mode);
      const { trips } = await approver.call("list_trips", { status: "awaiting_approval" });
      const approval_id = trips.find((trip) => trip.run_id === run_id).approval.id;
      await approver.call("decide_trip", {
        approval_id,
        action: "amend",
        edits: [{ kind: "nights", place: "Portland", nights: 6 }],
        feedback: "Make it 3 days",
      });

      const run = await fleet.client.getRun(run_id);
      expect([run.decision.actor, run.plan.days.length]).toEqual(["Ana", 3]);
      expect(run.decision.edits_in_words).toEqual(["6 nights in Portland"]);
      expect(await agent.call("get_trip", { run_id })).toMatchObject({
        plan: run.final_response,
        plan_is_final: true,
      });
      const exported = await agent.call("export_plan", { run_id, format: "json" });
      expect(JSON.parse(exported.content)).toEqual(run.plan);
    },
  );

  test("a submitter's agent has no way to approve its own draft", async () => {
    const agent = await agentWith({ role: "submitter" });
    const draft = await agent.call("submit_trip", { query: TRIP });
    const seen = [draft, await agent.call("list_trips", {})];
    expect(JSON.stringify(seen)).not.toContain("token=");
    expect(agent.names).not.toContain("decide_trip");
    const decision = { approval_id: draft.approval.id, action: "approve" };
    await expect(agent.call("decide_trip", decision)).rejects.toThrow("decide_trip");
    const approval = { timeout_seconds: 1, on_timeout: "approve" };
    await expect(agent.call("submit_trip", { query: TRIP, approval })).rejects.toThrow("approval");

    expect((await fleet.client.getRun(draft.run_id)).status).toBe("awaiting_approval");
    expect((await agent.call("cancel_trip", { run_id: draft.run_id })).status).toBe("cancelled");
  });

  test("a refusal has the API's code, and another tenant's run is not found", async () => {
    const agent = await agentWith({});
    const request = { trip: { destinations: ["Rome"], days: 2 }, idempotency_key: "once" };
    const { run_id } = await agent.call("submit_trip", request);
    expect((await agent.call("submit_trip", request)).run_id).toBe(run_id);
    await expect(agent.call("submit_trip", {})).rejects.toThrow("invalid_request: query:");
    const stranger = await agentWith({ tenant: "other" });
    await expect(stranger.call("get_trip", { run_id })).rejects.toThrow("not_found");
  });

  test("a request needs a key, our own origin, and room in its tenant's minute", async () => {
    expect((await listTools({})).status).toBe(401);
    const own = bearer(fleet.key);
    expect((await listTools({ ...own, origin: "https://other.example" })).status).toBe(403);
    expect((await listTools({ ...own, origin: new URL(publicUrl).origin })).status).toBe(200);

    const operator = await fleet.clientFor({ role: "operator" });
    const limits = { query: { tenant: "slow" }, body: { requests_per_minute: 1 } };
    await operator.call("setLimits", limits);
    const slow = bearer(await fleet.createKey({ tenant: "slow" }));
    expect((await listTools(slow)).status).toBe(200);
    expect((await listTools(slow)).status).toBe(429);
  });
});

describe.each([
  ["takes the path off", publicUrl],
  ["passes the path on", `${fleet.url}/travel`],
])("behind a proxy that %s", (_, base) => {
  const follow = (address, init) => fetch(new URL(address, base), init);

  test("Location and the OpenAPI document lead back through it", async () => {
    const headers = bearer(fleet.key);
    const body = JSON.stringify({ query: TRIP });
    const created = await fetch(`${base}/v1/runs`, { method: "POST", headers, body });
    const location = created.headers.get("location");
    const { approval } = await (await follow(`${location}?wait=60`, { headers })).json();
    expect(location).toBe(`/travel/v1/runs/${approval.run_id}`);

    const { pathname, search } = new URL(approval.resume_url);
    const decided = await follow(pathname + search, { method: "POST", body: '{"approved":true}' });
    expect(decided.status).toBe(202);
    expect((await (await fetch(`${base}/openapi.json`)).json()).servers).toEqual([
      { url: "/travel" },
    ]);
  });

  test("the docs and the console load with no final slash", async () => {
    expect(await fetch(`${base}/docs`)).toMatchObject({ status: 200, url: `${base}/docs/` });
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(base)).text());
    expect((await follow(script)).headers.get("content-type")).toContain("javascript");
  });
});
