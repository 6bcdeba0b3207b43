import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { freePort } from "@tripmate/platform/ports";
import { startModel } from "@tripmate/testing/model";
import { startVerbatimMcp } from "@tripmate/testing/verbatim-mcp";
import { refusalsOf } from "@tripmate/tools/schema/strict-provider.fixture";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startFleet } from "../harness/index.ts";
import { calling, EVERYTHING, offeredIn, openThread, repeatLast } from "./chat.fixture.ts";

const children = [];
let folder, model, fleet, odd;

const ODD_TOOLS = [
  { name: "tag", inputSchema: { type: "object", properties: { tags: { type: "array" } } } },
  {
    name: "find",
    inputSchema: { type: "object", oneOf: [{ required: ["id"] }, { required: ["name"] }] },
  },
  ...["3d/view", "予約", "x".repeat(90), "wipe"].map((name) => ({ name })),
];
const MANY_TOOLS = Array.from({ length: 130 }, (_, at) => ({ name: `spare${at}` }));

async function serveEverything(transport, path) {
  const PORT = String(await freePort());
  const child = spawn(process.execPath, [EVERYTHING, transport], {
    env: { PORT },
    stdio: ["ignore", "ignore", "pipe"],
  });
  children.push(child);
  for await (const line of createInterface(child.stderr)) if (line.includes(PORT)) break;
  child.stderr.resume();
  return `http://127.0.0.1:${PORT}${path}`;
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "tripmate-test-"));
  const found = { content: [{ type: "text", text: "Found 1." }], structuredContent: { id: "B-7" } };
  odd = await startVerbatimMcp({
    pages: [[...ODD_TOOLS, ...MANY_TOOLS]],
    results: { find: found },
  });
  const mcpServers = {
    stdio: { command: process.execPath, args: [EVERYTHING] },
    http: { type: "http", url: await serveEverything("streamableHttp", "/mcp") },
    sse: { type: "sse", url: await serveEverything("sse", "/sse") },
    broken: { command: join(folder, "missing") },
    odd: { serverUrl: odd.url, disabledTools: ["wipe"] },
  };
  const TRIPMATE_MCP_CONFIG = join(folder, "mcp.json");
  await writeFile(TRIPMATE_MCP_CONFIG, JSON.stringify({ mcpServers }));
  model = await startModel();
  const env = { ...model.env, TRIPMATE_MCP_CONFIG, TRIPMATE_MODEL_CONTEXT_TOKENS: "128000" };
  fleet = await startFleet({ services: ["gateway", "assistant"], env });
});
afterAll(async () => {
  for (const child of children) child.kill();
  await fleet.close();
  await Promise.all([model.close(), odd.close(), rm(folder, { recursive: true })]);
});

it.each(["", "http_", "sse_"])(
  "finds and calls a configured server's tool as %sget-sum",
  async (prefix) => {
    model.script(calling(`${prefix}get-sum`, { a: 19, b: 23 }), repeatLast);
    expect((await (await openThread(fleet.client)).ask("Add.")).content).toContain("42");
    expect(offeredIn(model.requests.at(-1))).toContain(`${prefix}get-sum`);
  },
);

it("offers odd tools in a form that strict providers take, and calls them by their own names", async () => {
  model.script(calling("_3d_view"), calling("find", { name: "Ana" }), repeatLast);
  const { content } = await (await openThread(fleet.client)).ask("Find Ana.");
  expect(content).toBe('Found 1.\n{"id":"B-7"}');
  expect(odd.calls.map(({ name }) => name)).toEqual(["3d/view", "find"]);

  const offers = model.requests.at(-1).body.tools.map((tool) => tool.function);
  const names = offers.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["tag", "odd___", "x".repeat(60)]));
  expect(names.filter((name) => !/^[a-z_][\w-]{0,63}$/i.test(name))).toEqual([]);
  expect(names).toContain("spare0");
  expect(names.length).toBeLessThanOrEqual(128);
  const configured = offers.slice(names.indexOf("echo"));
  expect(configured.flatMap(({ parameters }) => refusalsOf(parameters))).toEqual([]);
});

it("runs no tool that is switched off, even when the model calls it by name", async () => {
  model.script(calling("wipe"), calling("odd_wipe"), { content: "I cannot." });
  const { tools } = await (await openThread(fleet.client)).ask("Wipe it.");
  expect(tools).toMatchObject([{ status: "failed" }, { status: "failed" }]);
  expect(odd.calls.map(({ name }) => name)).not.toContain("wipe");
  expect(offeredIn(model.requests.at(-1))).not.toContain("wipe");
});

it("passes on a server's own complaint about the arguments", async () => {
  model.script(calling("get-sum", { a: "nineteen" }), { content: "Sorry." });
  const { tools } = await (await openThread(fleet.client)).ask("Add.");
  expect(tools).toMatchObject([
    { status: "failed", result: expect.stringMatching(/expected number/i) },
  ]);
});

it("keeps a picture as the tenant's artifact, and out of the prompt and the history", async () => {
  model.script(calling("get-tiny-image"), { content: "Here." });
  const answer = await (await openThread(fleet.client)).ask("Show me.");
  const [{ id, url }] = answer.artifacts;
  expect(answer.content).toBe(`Here.\n\n![Picture](${url})`);
  expect(JSON.stringify([answer, model.requests.at(-1).body])).not.toContain("iVBORw0KGgo");

  const picture = await fetch(url, { headers: { authorization: `Bearer ${fleet.key}` } });
  expect(picture.headers.get("content-type")).toBe("image/png");
  expect(Buffer.from(await picture.arrayBuffer()).toString("latin1", 1, 4)).toBe("PNG");
  const stranger = await fleet.clientFor({ tenant: "other" });
  await expect(stranger.fetch("getArtifact", { params: { id } })).rejects.toMatchObject({
    status: 404,
  });
});
