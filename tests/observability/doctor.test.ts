import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { freePort } from "@tripmate/platform/ports";
import { startModel } from "@tripmate/testing/model";
import { startTestRedis } from "@tripmate/testing/redis-server";
import { startTavily } from "@tripmate/testing/tavily";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newFolder } from "../folder.fixture.ts";
import { runCli, startFleet } from "../harness/index.ts";

let fleet, model, tavily;

beforeAll(async () => {
  const handler = ({ headers, question }) => {
    if (headers.authorization.includes("wrong")) {
      return { status: 401, error: { message: `Bad key ${headers.authorization}` } };
    }
    return question
      ? { json: { ok: true } }
      : { toolCalls: [{ name: "local_time", arguments: {} }] };
  };
  [model, tavily] = await Promise.all([startModel({ handler }), startTavily()]);
  fleet = await startFleet({ replicas: { supervisor: 1 }, mcp: "http" });
}, 300_000);
afterAll(async () => {
  await fleet?.close();
  await Promise.all([model?.close(), tavily?.close()]);
});

async function doctor(settings, cwd = newFolder()) {
  const env = { TRIPMATE_DATA_DIR: cwd, TRIPMATE_WORKBENCH_DIR: cwd, ...settings };
  const { code, stdout, stderr } = await runCli(["doctor", "--json"], { cwd, env });
  const { ok, checks } = JSON.parse(stdout);
  expect(code).toBe(ok ? 0 : 1);
  const byName = Object.fromEntries(checks.map((check) => [check.name, check]));
  return { ok, checks, byName, printed: stdout + stderr };
}

const found = (status, fix) => ({ status, ...(fix && { fix: expect.stringContaining(fix) }) });

test("a sound fleet passes, at one question for each distinct model", async () => {
  const { ok, byName } = await doctor({
    ...model.env,
    ...tavily.env,
    REDIS_URL: fleet.redis.url,
    TRIPMATE_MODEL_HOTEL_AGENT: "compatible:small",
    TRIPMATE_CONCURENCY: "4",
  });
  expect(ok).toBe(true);
  expect(byName).toMatchObject({
    settings: { status: "warning", detail: expect.stringMatching(/named TRIPMATE_CONCURENCY$/) },
    redis: found("ok"),
    "redis eviction": found("ok"),
    "redis persistence": found("ok"),
    "redis memory": found("ok"),
    queues: found("ok"),
    "model compatible:stand-in": found("ok"),
    "model compatible:small": { status: "ok", detail: "answers, for hotel_agent" },
    "mcp atlas": found("ok"),
    "mcp guide": found("ok"),
    "mcp weather": found("ok"),
    "mcp tavily": found("ok"),
    "mcp aviationstack": found("off"),
    "workbench sandbox": found("warning", "tripmate workbench setup"),
  });
  const asked = model.requests.filter(({ question }) => question);
  expect(asked.map(({ body }) => body.model).sort()).toEqual(["small", "stand-in"]);
});

test("each broken part is named with its fix, and no secret is printed", async () => {
  const unsafe = ["--maxmemory-policy", "allkeys-lru", "--appendonly", "no"];
  const redis = await startTestRedis({ args: [...unsafe, "--maxmemory", "512kb"] });
  onTestFinished(() => redis.close());
  const cwd = newFolder();
  const leaky = "console.error('bad token', process.env.TOKEN); process.exit(1)";
  const crm = { command: process.execPath, args: ["-e", leaky], env: { TOKEN: "wrong-crm-token" } };
  await writeFile(join(cwd, "mcp.json"), JSON.stringify({ mcpServers: { crm } }));
  const nobody = `http://127.0.0.1:${await freePort()}`;
  const { pid } = fleet.service("mcp-weather");
  const weather = fleet.logs.lines.find((line) => line.pid === pid && line.msg === "ready");

  const settings = {
    ...model.env,
    ...tavily.env,
    REDIS_URL: redis.url,
    TRIPMATE_MODEL_API_KEY: "wrong-model-key",
    TRIPMATE_MODEL_FINAL_AGENT: "ollama:qwen3",
    TRIPMATE_MODEL_FINAL_AGENT_URL: `${nobody}/v1`,
    TAVILY_API_KEY: "wrong-tavily-key",
    TRIPMATE_MCP_CONFIG: "mcp.json",
    TRIPMATE_MCP_ATLAS_URL: `${nobody}/mcp`,
    TRIPMATE_MCP_GUIDE_URL: weather.url,
  };
  const { ok, byName, printed } = await doctor(settings, cwd);
  expect(ok).toBe(false);
  expect(byName).toMatchObject({
    settings: found("ok"),
    "redis eviction": found("failed", "noeviction"),
    "redis persistence": found("warning", "appendonly yes"),
    "redis memory": found("failed", "maxmemory"),
    queues: found("warning", "tripmate up"),
    "model compatible:stand-in": found("failed", "TRIPMATE_MODEL_API_KEY"),
    "model ollama:qwen3": found("failed", "ollama serve"),
    "mcp atlas": found("failed", "TRIPMATE_MCP_ATLAS_URL"),
    "mcp guide": found("failed", "TRIPMATE_MCP_GUIDE_URL"),
    "mcp tavily": found("failed", "TAVILY_API_KEY"),
    "mcp crm": found("failed", "TRIPMATE_MCP_CONFIG"),
  });
  expect(printed).not.toContain("wrong-");
});

test("bad settings are listed together, and a Redis that is down is told without its password", async () => {
  const { checks, byName, printed } = await doctor({
    REDIS_URL: `redis://:hunter2-hunter2@127.0.0.1:${await freePort()}`,
    TRIPMATE_CONCURRENCY: "many",
    TRIPMATE_MODEL: "gpt",
    TRIPMATE_MCP_CONFIG: "missing.json",
    TRIPMATE_SIGNING_SECRETS: "hunter2",
  });
  const problems = checks.filter(({ name }) => name === "settings");
  expect(problems.map(({ detail }) => detail.split(":")[0]).sort()).toEqual([
    "TRIPMATE_CONCURRENCY",
    "TRIPMATE_MCP_CONFIG",
    "TRIPMATE_MODEL",
    "TRIPMATE_SIGNING_SECRETS",
  ]);
  expect(byName.redis).toMatchObject(found("failed", "REDIS_URL"));
  expect(printed).not.toContain("hunter2");
});

test("a UTF-16 .env is read, and a reference to nothing is never taken for a key", async () => {
  const cwd = newFolder();
  const lines = [
    `REDIS_URL=${fleet.redis.url}`,
    "TRIPMATE_BOOTSTRAP_KEY=${A_LONG_NAME_OF_A_KEY_THAT_NOBODY_HAS_SET}",
    "set TRIPMATE_PORT=8000",
  ];
  await writeFile(join(cwd, ".env"), Buffer.from(`\ufeff${lines.join("\r\n")}`, "utf16le"));
  const [{ checks }, served] = await Promise.all([
    doctor({}, cwd),
    runCli(["serve", "gateway"], { cwd }),
  ]);

  expect(checks.filter(({ name }) => name === "settings")).toMatchObject([
    {
      status: "failed",
      detail: expect.stringMatching(/^TRIPMATE_BOOTSTRAP_KEY: refers to A_LONG/),
    },
    { status: "warning", detail: ".env: line 3 is not NAME=value, and is ignored" },
  ]);
  expect(served).toMatchObject({ code: 2, stderr: expect.stringContaining("which is not set") });
});

test("through the API it finds a queue with jobs and no worker", async () => {
  await fleet.service("supervisor").stop();
  await fleet.client.submit({ query: "3 days in Rome" });
  const env = { TRIPMATE_API_KEY: await fleet.createKey({ role: "operator" }) };
  const { code, stdout } = await fleet.cli(["doctor"], { env });
  expect(code).toBe(1);
  expect(stdout).toMatch(/failed +queue supervisor +no worker.*\n +Fix: .*serve supervisor/);
});
