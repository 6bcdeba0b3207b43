import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { aviationReply, startAviationStack } from "@tripmate/testing/aviationstack";
import { neverAnswer, textResult, ToolCalls } from "@tripmate/testing/mcp-stand-in";
import { useStore } from "@tripmate/testing/redis";
import { startTavily } from "@tripmate/testing/tavily";
import { afterEach, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { useConfigFiles } from "./config-file.fixture.ts";
import { REPLY_MEGABYTES, TOO_LARGE_CODE } from "./reply-limit.ts";
import { useToolboxes } from "./tools.fixture.ts";

const store = useStore();
const openToolbox = useToolboxes(store);
const save = useConfigFiles();
const options = { signal: new AbortController().signal, timeoutMs: 60_000 };
const call = (toolbox, name, input = {}) => toolbox.bind([name], options).call(name, input);
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

let aviation;
beforeEach(async () => (aviation = await startAviationStack()));
afterEach(() => aviation.close());

describe("a community server over stdio", () => {
  test("is held between calls, and started again when it dies in the middle of one", async () => {
    const toolbox = openToolbox(aviation.env);
    await call(toolbox, "list_airports", { search: "Tokyo" });
    const [first] = aviation.connections;
    aviation.tools.answerWith(() => {
      expect([...aviation.connections]).toEqual([first]);
      aviation.tools.reset();
      first.destroy();
      return neverAnswer();
    });
    const { value } = await call(toolbox, "list_airlines", { search: "Crane" });
    expect(value.rows).toMatchObject([{ airline_name: "Japan Crane Air" }]);
    expect(aviation.connections.has(first)).toBe(false);
  });

  test("is not asked twice by a caller that did not allow it", async () => {
    const server = openToolbox(aviation.env).servers.get("aviationstack");
    aviation.tools.answerWith(neverAnswer);
    const pending = server.callTool("list_airports", {}, options);
    await aviation.tools.waitForCall();
    for (const socket of aviation.connections) socket.destroy();
    await expect(pending).rejects.toMatchObject({ kind: "unreachable" });
    expect(aviation.tools.calls).toHaveLength(1);
  });

  test("has its key redacted from what it says, and a refused tool costs only itself", async () => {
    const toolbox = openToolbox({ ...aviation.env, AVIATION_STACK_API_KEY: "avi-secret-key" });
    const refusal = aviationReply.failure("function_access_restricted for avi-secret-key");
    aviation.tools.answerWith(({ tool }) =>
      tool === "list_airports" ? refusal : aviationReply.bareArray([]),
    );
    expect((await call(toolbox, "list_airports")).cause).toMatch(/plan does not include/);
    expect((await call(toolbox, "list_airlines")).ok).toBe(true);
    const raw = await toolbox.servers.get("aviationstack").callTool("list_airports", {}, options);
    expect(raw.content[0].text).toContain("restricted for [redacted]");
  });

  test("with a missing command costs only its own tools, and says why", async () => {
    const toolbox = openToolbox(save({ aviationstack: { command: "no-such-command" } }));
    toolbox.warm(["list_airports", "find_places"]);
    const { cause } = await call(toolbox, "list_airports");
    expect(cause).toBe("AviationStack gave no answer: its server could not be started.");
    expect((await call(toolbox, "find_places", { names: ["Porto"] })).ok).toBe(true);
    await expect(toolbox.servers.get("aviationstack").listTools(options)).rejects.toThrow(
      "no-such-command could not be run (ENOENT)",
    );
  });
});

describe("a server behind a wrapper, which ignores SIGTERM and the end of its input,", () => {
  function wrapped() {
    const [, relay, port] = aviation.launch.args;
    const stubborn = `process.on("SIGTERM", () => {});
      ${relay.replace("pipe(socket)", "pipe(socket, { end: false })")}`;
    const script = '"$0" -e "$1" "$2"; exit';
    return { command: "sh", args: ["-c", script, process.execPath, stubborn, port] };
  }
  const serverEnded = () => Promise.all([...aviation.connections].map((s) => once(s, "close")));

  test("ends with the toolbox", async () => {
    const toolbox = openToolbox(save({ wrapped: wrapped() }));
    await toolbox.servers.get("wrapped").listTools(options);
    const ended = serverEnded();
    await toolbox.close();
    expect(await ended).toHaveLength(1);
  });

  test("ends when its worker is killed", async () => {
    const { command, args } = wrapped();
    const worker = spawn(process.execPath, [
      "-e",
      `const [, ...args] = process.argv;
       const lifeline = require("node:child_process").spawn(process.execPath, args);
       lifeline.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\\n');
       lifeline.stdout.pipe(process.stdout);`,
      pathOf("../assets/mcp/lifeline.mjs"),
      String(REPLY_MEGABYTES),
      String(TOO_LARGE_CODE),
      command,
      ...args,
    ]);
    await once(worker.stdout, "data");
    const ended = serverEnded();
    worker.kill("SIGKILL");
    expect(await ended).toHaveLength(1);
  });
});

describe("any configured server", () => {
  test.each(["/sse", "/events"])("is listed and called over SSE at %s", async (path) => {
    const tools = new ToolCalls(({ args }) => textResult(args.word));
    let transport;
    const server = createServer((request, response) => {
      if (request.method === "POST" && request.url === path) return response.writeHead(405).end();
      if (request.method === "POST") return transport.handlePostMessage(request, response);
      transport = new SSEServerTransport("/messages", response);
      return tools.newServer({ echo: z.object({ word: z.string() }) }).connect(transport);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const toolbox = openToolbox(
      save({ old: { url: `http://127.0.0.1:${server.address().port}${path}` } }),
    );
    onTestFinished(() => toolbox.close().then(() => server.close()));

    const old = toolbox.servers.get("old");
    expect(await old.listTools(options)).toMatchObject([
      { name: "echo", inputSchema: { required: ["word"] } },
    ]);
    const result = await old.callTool(
      "echo",
      { word: "hi" },
      { ...options, meta: { thread: "t" } },
    );
    expect(result.content).toEqual([{ type: "text", text: "hi" }]);
    expect(tools.calls[0].meta.thread).toBe("t");
    await expect(old.callTool("other", {}, options)).rejects.toMatchObject({
      kind: "no_such_tool",
    });
  });

  test("is called over streamable HTTP with its headers", async () => {
    const tavily = await startTavily();
    onTestFinished(() => tavily.close());
    const file = save({ web: { url: tavily.url, headers: { Authorization: "Bearer ${KEY}" } } });
    const web = openToolbox({ ...file, KEY: tavily.env.TAVILY_API_KEY }).servers.get("web");
    const result = await web.callTool("tavily_search", { query: "hotel in Porto" }, options);
    expect(result.content[0].text).toContain("Hotel Larkspur Porto");
  });

  test("that never finishes connecting times out", async () => {
    const silent = createServer(() => {}).listen(0, "127.0.0.1");
    await once(silent, "listening");
    onTestFinished(() => silent.close().closeAllConnections());
    const file = save({ silent: { url: `http://127.0.0.1:${silent.address().port}/mcp` } });
    const listing = openToolbox(file)
      .servers.get("silent")
      .listTools({ ...options, timeoutMs: 300 });
    await expect(listing).rejects.toMatchObject({ kind: "timeout" });
  });
});

describe("our own servers", () => {
  test("answer over HTTP, and answers from bundled data outlive them in memory alone", async () => {
    const atlas = spawn(process.execPath, [pathOf("../../../dist/js/mcp-atlas.js"), "--http"], {
      env: { TRIPMATE_OFFLINE: "1" },
    });
    onTestFinished(() => void atlas.kill("SIGKILL"));
    const [ready] = await once(createInterface({ input: atlas.stderr }), "line");
    const toolbox = openToolbox({ TRIPMATE_MCP_ATLAS_URL: JSON.parse(ready).url });
    await store().redis.flushdb();

    const found = await call(toolbox, "find_places", { names: ["Bombay"] });
    expect(found.value.results[0].matches[0].name).toBe("Mumbai");
    atlas.kill("SIGKILL");
    await once(atlas, "exit");
    expect(await call(toolbox, "find_places", { names: ["Bombay"] })).toEqual(found);
    expect((await call(toolbox, "find_places", { names: ["Porto"] })).cause).toBe(
      "The atlas server gave no answer: it could not be reached.",
    );
    expect(await store().redis.keys("*")).toEqual([]);
  });

  test("have a fallback cached only briefly", async () => {
    await store().redis.flushdb();
    const { value } = await call(openToolbox(), "get_exchange_rate", { from: "EUR", to: "JPY" });
    expect(value.gaps).not.toEqual([]);
    const [key] = await store().redis.keys("*:result:*");
    expect(await store().redis.ttl(key)).toSatisfy((seconds) => seconds > 0 && seconds <= 60);
  });
});
