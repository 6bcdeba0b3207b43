import { json } from "node:stream/consumers";
import { createLogger } from "@tripmate/platform";
import { flood } from "@tripmate/testing/flood";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { HeldConnection } from "./held-connection.ts";

const STREAM = "text/event-stream";
const TOO_LARGE = { kind: "too_large" };
const patient = { signal: new AbortController().signal, timeoutMs: 60_000, repeatable: true };

/** Also the source of the stdio server, so it uses nothing around it. */
function answerTo({ id, method, params }, revision = "2025-06-18") {
  const tools = [{ name: "say", inputSchema: { type: "object" } }];
  const greeting = { capabilities: { tools: {} }, serverInfo: { name: "loud", version: "1" } };
  const isCurrent = revision === "2026-07-28";
  const result = {
    initialize: !isCurrent && { protocolVersion: revision, ...greeting },
    "server/discover": { supportedVersions: [revision], ...greeting },
    "tools/list": { tools },
    "tools/call": { content: [{ type: "text", text: "a".repeat(params?.arguments?.length ?? 1) }] },
  }[method];
  const envelope = isCurrent && { resultType: "complete", ttlMs: 0, cacheScope: "private" };
  const error = { code: -32601, message: "Method not found" };
  const body = result ? { result: { ...envelope, ...result } } : { error };
  return JSON.stringify({ jsonrpc: "2.0", id, ...body });
}

function hold(address) {
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const connection = new HeldConnection("loud", { origin: "configured", address }, log, String);
  onTestFinished(() => connection.close());
  return (args, options) => connection.callTool("say", args, { ...patient, ...options });
}

/** A call with a `flood` among its arguments gets that, after its answer if `answered` is set. */
async function overHttp(kind) {
  const floods = [];
  let stream;
  async function reply(request, response) {
    if (request.method === "GET") {
      if (kind !== "sse") return response.writeHead(405).end();
      stream = response.writeHead(200, { "content-type": STREAM });
      return stream.write("event: endpoint\ndata: /messages\n\n");
    }
    const message = await json(request);
    if (message.id === undefined) return response.writeHead(202).end();
    const answer = answerTo(message, kind === "sse" ? undefined : kind);
    const asked = message.params?.arguments ?? {};
    if (kind === "sse") response.writeHead(202).end();
    if (asked.flood) {
      const opening = asked.answered ? { opening: `data: ${answer}\n\n` } : {};
      return floods.push(flood(stream ?? response, { ...asked.flood, ...opening }));
    }
    if (stream) return stream.write(`data: ${answer}\n\n`);
    return response.writeHead(200, { "content-type": "application/json" }).end(answer);
  }
  const server = await serveOnLoopback((request, response) => void reply(request, response));
  onTestFinished(server.close);
  const transport = kind === "sse" ? "sse" : "http";
  return { say: hold({ transport, url: `${server.origin}/mcp`, headers: {} }), floods };
}

const ENDLESS_EVENT = { type: STREAM, opening: "id: 1\ndata:\n\ndata: ", piece: "a" };
const NOTICE = JSON.stringify({ jsonrpc: "2.0", method: "notifications/noise" });

test.each([
  ["2025-06-18", "body", { piece: " " }],
  ["2025-06-18", "compressed body", { piece: " ", gzip: true }],
  ["2025-06-18", "error", { status: 500, piece: "a" }],
  ["2025-06-18", "event", ENDLESS_EVENT],
  ["2025-06-18", "run of messages", { type: STREAM, piece: `data: ${NOTICE}\n\n` }],
  ["2026-07-28", "event", ENDLESS_EVENT],
  ["sse", "event", ENDLESS_EVENT],
])("over %s, an endless %s fails its call once, and is closed", async (kind, _what, endless) => {
  const { say, floods } = await overHttp(kind);
  await expect(say({ flood: endless })).rejects.toMatchObject(TOO_LARGE);
  expect(await Promise.all(floods)).toHaveLength(1);
  expect(await say({})).toMatchObject({ content: [{ text: "a" }] });
});

describe.each(["2025-06-18", "2026-07-28"])(
  "over %s, a reply that stays open is closed",
  (kind) => {
    test.each(["application/json", STREAM])("when its call times out (%s)", async (type) => {
      const { say, floods } = await overHttp(kind);
      await say({});
      await expect(say({ flood: { type } }, { timeoutMs: 300 })).rejects.toMatchObject({
        kind: "timeout",
      });
      await vi.waitFor(() => expect(floods).toHaveLength(1));
      await floods[0];
    });
  },
);

test("a reply that stays open after its answer is closed", async () => {
  const { say, floods } = await overHttp("2025-06-18");
  await say({ flood: { type: STREAM }, answered: true });
  expect(await Promise.all(floods)).toHaveLength(1);
});

const STDIO_SERVER = `
  ${answerTo}
  require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    const { to, piece } = message.params?.arguments ?? {};
    if (to) for (let mb = 0; mb < 30; mb++) process[to].write(piece.repeat(2 ** 20 / piece.length));
    else if (message.id !== undefined) console.log(answerTo(message));
  });`;
const overStdio = () =>
  hold({ transport: "stdio", command: process.execPath, args: ["-e", STDIO_SERVER], env: {} });

test.each([
  ["stdout", "a"],
  ["stderr", "a"],
  ["stderr", "warning\n"],
])("a server that fills %s with %j is ended, and started anew", async (to, piece) => {
  const say = overStdio();
  await expect(say({ to, piece })).rejects.toMatchObject({
    ...TOO_LARGE,
    message: expect.stringContaining(`over 10 MB to ${to}`),
  });
  expect(await say({})).toMatchObject({ content: [{ text: "a" }] });
});

test.each([
  ["stdio", overStdio],
  ["SSE", async () => (await overHttp("sse")).say],
])("over %s, the limit is for each answer, though all share one stream", async (_kind, open) => {
  const say = await open();
  const answers = await Promise.all([1, 2, 3].map(() => say({ length: 4_000_000 })));
  expect(answers.map(({ content }) => content[0].text.length)).toEqual(Array(3).fill(4_000_000));
});
