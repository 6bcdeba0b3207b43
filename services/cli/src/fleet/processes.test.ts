import { expect, test, vi } from "vitest";
import { planProcesses } from "./processes.ts";

vi.mock("../installation.ts", () => ({ cliScript: () => "tripmate.js" }));

async function plan(env) {
  const { stages } = await planProcesses(new Map([["hotel-agent", 2]]), env);
  const [servers, workers] = stages;
  return {
    started: servers.some(({ name }) => name === "mcp-workbench"),
    urls: [...new Set(workers.map((worker) => worker.env["TRIPMATE_MCP_WORKBENCH_URL"]))],
  };
}

test("one workbench is shared, and only by a fleet with a model and none elsewhere", async () => {
  const model = { TRIPMATE_MODEL: "ollama:small" };
  const elsewhere = "http://127.0.0.1:9/mcp";
  expect(await plan({})).toEqual({ started: false, urls: [undefined] });
  expect(await plan(model)).toEqual({ started: true, urls: [expect.stringMatching(/\/mcp$/)] });
  expect(await plan({ ...model, TRIPMATE_MCP_WORKBENCH_URL: elsewhere })).toEqual({
    started: false,
    urls: [elsewhere],
  });
});

test("the suppliers server is started only when an adapter is on", async () => {
  const urlFor = async (env) =>
    (await planProcesses(new Map(), env)).mcpUrls.TRIPMATE_MCP_SUPPLIERS_URL;
  expect(await urlFor({ TRIPMATE_KIWI: "1" })).toMatch(/\/mcp$/);
  expect(await urlFor({ TRIPMATE_KIWI: "1", TRIPMATE_OFFLINE: "1" })).toBeUndefined();
  expect(await urlFor({})).toBeUndefined();
});
