import { fileURLToPath } from "node:url";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { startTavily } from "@tripmate/testing/tavily";
import { startVerbatimMcp } from "@tripmate/testing/verbatim-mcp";
import { describe, expect, onTestFinished, test } from "vitest";
import { useConfigFiles } from "./config-file.fixture.ts";
import { newEchoServer } from "./current-server.fixture.ts";
import { refusalsOf } from "./schema/strict-provider.fixture.ts";
import { useToolboxes } from "./tools.fixture.ts";

const openToolbox = useToolboxes();
const save = useConfigFiles();
const options = { signal: new AbortController().signal, timeoutMs: 60_000 };

const text = { type: "string" };
const tool = (name, more) => ({ name, inputSchema: { type: "object", properties: {} }, ...more });
const namesOf = ({ tools }) => tools.map(({ name }) => name);

async function open(script, entry, name = "odd") {
  const standIn = await startVerbatimMcp(script);
  onTestFinished(() => standIn.close());
  const { servers } = openToolbox(save({ [name]: { url: standIn.url, ...entry } }));
  return { server: servers.get(name), calls: standIn.calls };
}

describe.each(["2025-06-18", "2026-07-28"])("a server of revision %s", (revision) => {
  test("has each bad tool mended or left out by name, and its neighbours work", async () => {
    const pages = [
      [
        tool("good"),
        tool("union", {
          inputSchema: { anyOf: [{ properties: { a: text } }, { properties: { b: text } }] },
        }),
        tool("empty", { inputSchema: {}, description: null, annotations: null }),
        { name: "bare" },
        null,
      ],
      [
        tool("odata", { inputSchema: { type: "object", properties: { $filter: text } } }),
        tool("scalar\u001b", { inputSchema: text }),
        tool("slow", { execution: { taskSupport: "required" } }),
        tool("button", { _meta: { ui: { visibility: ["app"] } } }),
        tool("good"),
      ],
    ];
    const { server, calls } = await open({ pages, revision });
    const list = await server.inspect(options);
    expect(namesOf(list)).toEqual(["good", "union", "empty", "bare", "odata"]);
    expect(list.tools.flatMap(({ inputSchema }) => refusalsOf(inputSchema))).toEqual([]);
    expect(list.mended).toEqual([
      '"union" is mended: its choice between objects was merged into one',
      '"odata" is mended: "$filter" is offered as "_filter"',
    ]);
    expect(list.unhonoured).toEqual([
      "tool number 5 is left out: it has no name",
      '"scalar?" is left out: its arguments are not an object',
      '"slow" is left out: it runs only as a task',
      '"button" is left out: it is meant for an app, not for a model',
      '"good" is left out: an earlier tool has its name',
    ]);

    await server.callTool("odata", { _filter: "x" }, options);
    expect(calls).toEqual([{ name: "odata", args: { $filter: "x" } }]);
  });

  test("has its results read despite a bad output schema, nulls or no content", async () => {
    const outputSchema = { type: "object", properties: { a: { $ref: "#/$defs/gone" } } };
    const results = {
      dangling: { content: [], structuredContent: { a: null } },
      nulls: {
        content: [{ type: "text", text: "hi", annotations: null }],
        structuredContent: null,
        isError: null,
      },
      list: { structuredContent: [1] },
    };
    const pages = [Object.keys(results).map((name) => tool(name, { outputSchema }))];
    const { server } = await open({ pages, results, revision });
    const call = (name) => server.callTool(name, {}, options);
    expect((await call("dangling")).structuredContent).toEqual({ a: null });
    expect((await call("nulls")).content).toEqual([{ type: "text", text: "hi" }]);
    expect((await call("list")).structuredContent).toEqual({ result: [1] });
  });
});

test("a server that refuses the older revisions is called over HTTP and over stdio", async () => {
  const handler = toNodeHandler(createMcpHandler(newEchoServer, { legacy: "reject" }));
  const { origin, close } = await serveOnLoopback(handler);
  onTestFinished(close);
  const script = fileURLToPath(import.meta.resolve("./current-server.fixture.ts"));
  const args = ["--import", "tsx", script];
  const { servers } = openToolbox(
    save({ http: { url: origin }, stdio: { command: process.execPath, args } }),
  );
  for (const name of ["http", "stdio"]) {
    const { content } = await servers.get(name).callTool("echo", { word: name }, options);
    expect(content).toEqual([{ type: "text", text: name }]);
  }
});

describe("a tool that is switched off", () => {
  const pages = [["files.read", "files.delete", "drop-table"].map((name) => tool(name))];

  test.each([
    { disabledTools: ["files.delete", "drop_table"] },
    { excludeTools: ["*delete", "odd_drop-table"] },
    { includeTools: ["files.read"] },
    { tools: ["*"], enabledTools: ["files.*"], disabledTools: ["files_delete"] },
  ])("by %j is neither listed nor called", async (switches) => {
    const { server, calls } = await open({ pages }, switches);
    const list = await server.inspect(options);
    expect([namesOf(list), list.unhonoured]).toEqual([["files.read"], []]);
    for (const name of ["files.delete", "drop-table", "drop_table"]) {
      await expect(server.callTool(name, {}, options)).rejects.toMatchObject({
        kind: "no_such_tool",
      });
    }
    expect(calls).toEqual([]);
  });

  test("under a misspelt name is pointed out", async () => {
    const { server } = await open({ pages }, { disabledTools: ["files.delet"] });
    expect((await server.inspect(options)).unhonoured).toEqual([
      'its entry names the tool "files.delet", which it does not have',
    ]);
  });

  test("is not asked for a plan, even with its answer in the cache", async () => {
    const tavily = await startTavily();
    onTestFinished(() => tavily.close());
    const search = (env) =>
      openToolbox({ ...tavily.env, ...env })
        .bind(["tavily_search"], options)
        .call("tavily_search", { query: "hotel in Porto" });
    expect((await search({})).ok).toBe(true);
    expect(await search(save({ tavily: { disabledTools: ["tavily-search"] } }))).toEqual({
      ok: false,
      gap: "The web was not searched for hotels.",
      cause: "Tavily was not asked: tavily_search is disabled in TRIPMATE_MCP_CONFIG.",
    });
    expect(tavily.tools.calls).toHaveLength(1);
  });
});

test("a server that only shares a name with one of ours is pointed out", async () => {
  const { server } = await open({ pages: [[tool("get_alerts")]] }, {}, "weather");
  expect((await server.inspect(options)).unhonoured).toEqual([
    expect.stringMatching(/replaces TripMate's weather server but lacks .*get_forecast/),
  ]);
});

test.each(["http", "sse"])("a key that is refused over %s is called a bad key", async (type) => {
  const { origin, close } = await serveOnLoopback((_, response) => response.writeHead(401).end());
  onTestFinished(close);
  const server = openToolbox(save({ locked: { type, url: origin } })).servers.get("locked");
  await expect(server.listTools(options)).rejects.toMatchObject({ kind: "bad_key" });
});
