import { spawn } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { freePort } from "@tripmate/platform/ports";
import { startModel } from "@tripmate/testing/model";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startFleet } from "../harness/index.ts";
import { calling, EVERYTHING, offeredIn, openThread, repeatLast } from "./chat.fixture.ts";

const children = [];
let folder, model, fleet;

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
  const mcpServers = {
    stdio: { command: process.execPath, args: [EVERYTHING] },
    http: { type: "http", url: await serveEverything("streamableHttp", "/mcp") },
    sse: { type: "sse", url: await serveEverything("sse", "/sse") },
    broken: { command: join(folder, "missing") },
  };
  const TRIPMATE_MCP_CONFIG = join(folder, "mcp.json");
  await writeFile(TRIPMATE_MCP_CONFIG, JSON.stringify({ mcpServers }));
  model = await startModel();
  const env = { ...model.env, TRIPMATE_MCP_CONFIG, TRIPMATE_MODEL_CONTEXT_TOKENS: "32000" };
  fleet = await startFleet({ services: ["gateway", "assistant"], env });
});
afterAll(async () => {
  for (const child of children) child.kill();
  await fleet.close();
  await Promise.all([model.close(), rm(folder, { recursive: true })]);
});

it.each(["", "http_", "sse_"])(
  "finds and calls a configured server's tool as %sget-sum",
  async (prefix) => {
    model.script(calling(`${prefix}get-sum`, { a: 19, b: 23 }), repeatLast);
    expect((await (await openThread(fleet.client)).ask("Add.")).content).toContain("42");
    expect(offeredIn(model.requests.at(-1))).toContain(`${prefix}get-sum`);
  },
);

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
