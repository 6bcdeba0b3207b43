import { spawn, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer, request } from "node:http";
import { fileURLToPath } from "node:url";
import { startJsonService } from "@tripmate/testing/json-service";
import {
  connectInCurrentRevision,
  connectOverHttp,
  connectOverStdio,
  startOverHttp,
} from "@tripmate/testing/own-mcp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";

const SERVER = [
  "--import",
  "tsx",
  fileURLToPath(import.meta.resolve("./sample-server.fixture.ts")),
];
const env = { SAMPLE_API_KEY: "sample-secret-1234", TRIPMATE_LOG_LEVEL: "silent" };

const visits = new EventEmitter();
const clients = {};
let http, onEveryAddress, witness;

beforeAll(async () => {
  witness = await startJsonService(async ({ pathname }) => {
    visits.emit(pathname);
    if (pathname === "/held") await once(visits, "release");
    return { body: "seen" };
  });
  [http, onEveryAddress, clients.stdio, clients["stdio in 2026-07-28"]] = await Promise.all([
    startOverHttp(SERVER, env),
    startOverHttp([...SERVER, "--host", "0.0.0.0"]),
    connectOverStdio(SERVER, env),
    connectInCurrentRevision(SERVER, env),
  ]);
  onEveryAddress.url = onEveryAddress.url.replace("0.0.0.0", "127.0.0.1");
  clients.http = await connectOverHttp(http.url);
  clients["http in 2026-07-28"] = await connectInCurrentRevision(http.url);
});

afterAll(async () => {
  await Promise.all(Object.values(clients).map((client) => client.close()));
  await Promise.all([http.stop(), onEveryAddress.stop(), witness.close()]);
});

describe.each(["stdio", "http", "stdio in 2026-07-28", "http in 2026-07-28"])(
  "over %s",
  (transport) => {
    const call = (name, args = {}) => clients[transport].callTool({ name, arguments: args });

    it("gives a result as structured content and as JSON text, with defaults applied", async () => {
      expect(await call("shout")).toMatchObject({
        structuredContent: { text: "HELLO" },
        content: [{ type: "text", text: '{"text":"HELLO"}' }],
      });
    });

    it("names the argument that is wrong", async () => {
      const result = await call("shout", { text: 7 });
      expect(result.isError).toBe(true);
      expect(result.content[0].text).toMatch(/text: .*expected string/);
    });

    it("reports a failure without the secret in it", async () => {
      expect(await call("leak")).toMatchObject({
        isError: true,
        content: [{ type: "text", text: "The key [redacted] was refused" }],
      });
    });

    it("aborts a handler whose call is cancelled", async () => {
      const caller = new AbortController();
      visits.once("/started", () => caller.abort(new Error("no longer wanted")));
      const aborted = once(visits, "/aborted");
      const wait = { name: "wait", arguments: { url: witness.url } };
      const options = transport.includes("2026") ? [caller] : [undefined, caller];
      await expect(clients[transport].callTool(wait, ...options)).rejects.toThrow("no longer");
      await aborted;
    });
  },
);

describe("on stdio", () => {
  it("exits when stdin closes, even with a call in hand", async () => {
    const child = spawn(process.execPath, SERVER, { stdio: ["pipe", "ignore", "inherit"] });
    const params = { name: "visit", arguments: { url: `${witness.url}/held` } };
    const held = once(visits, "/held");
    child.stdin.write(
      `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`,
    );
    await held;
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
  });
});

describe("on HTTP", () => {
  async function statusOf(path, options = {}) {
    const [response] = await once(request(new URL(path, http.url), options).end(), "response");
    response.resume();
    return response.statusCode;
  }

  it("listens on loopback and answers health checks", async () => {
    expect(http.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    expect([await statusOf("/healthz"), await statusOf("/readyz")]).toEqual([200, 200]);
  });

  it("offers no stream and no session to end", async () => {
    expect(await statusOf("/mcp")).toBe(405);
    expect(await statusOf("/mcp", { method: "DELETE" })).toBe(405);
  });

  it.each([{ host: "rebound.example" }, { origin: "https://page.example" }, { origin: "null" }])(
    "refuses a request with %o",
    async (headers) => {
      expect(await statusOf("/mcp", { method: "POST", headers })).toBe(403);
    },
  );

  it("refuses another site's page on every address, where any Host may call", async () => {
    const statusWith = (headers) => statusOf(new URL("/readyz", onEveryAddress.url), { headers });
    expect(await statusWith({ host: "mcp-atlas:3000" })).toBe(200);
    const rebound = { host: "rebound.example", origin: "http://rebound.example" };
    expect(await statusOf(onEveryAddress.url, { method: "POST", headers: rebound })).toBe(403);
  });

  it("refuses a body that is not JSON, or is too large", async () => {
    const headers = { "content-type": "application/json" };
    const unread = await fetch(http.url, { method: "POST", headers, body: "{" });
    expect([unread.status, (await unread.json()).error.code]).toEqual([400, -32700]);
    const tooLarge = { ...headers, "content-length": 5 * 1024 * 1024 };
    expect(await statusOf("/mcp", { method: "POST", headers: tooLarge })).toBe(413);
  });

  it("aborts a handler whose caller hangs up", async () => {
    const client = await connectOverHttp(http.url);
    visits.once("/started", () => void client.close());
    const aborted = once(visits, "/aborted");
    const call = client.callTool({ name: "wait", arguments: { url: witness.url } });
    await expect(call).rejects.toThrow("closed");
    await aborted;
  });

  it("serves one client from two replicas in turn", async () => {
    let turn = 0;
    const balancer = createServer((incoming, outgoing) => {
      const { method, headers } = incoming;
      const replica = [http, onEveryAddress][turn++ % 2];
      const forwarded = request(replica.url, { method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      );
      incoming.pipe(forwarded);
    }).listen(0, "127.0.0.1");
    await once(balancer, "listening");
    const client = await connectOverHttp(`http://127.0.0.1:${balancer.address().port}/mcp`);
    onTestFinished(async () => {
      await client.close();
      balancer.close();
    });

    const pids = new Set();
    for (let call = 0; call < 50; call++) {
      pids.add((await client.callTool({ name: "pid", arguments: {} })).structuredContent.text);
    }
    expect(pids.size).toBe(2);
  });

  it("finishes the call in hand on SIGTERM, then exits cleanly", async () => {
    const server = await startOverHttp(SERVER);
    const client = await connectOverHttp(server.url);
    const held = once(visits, "/held");
    const call = client.callTool({ name: "visit", arguments: { url: `${witness.url}/held` } });
    await held;
    const exitCode = server.stop();
    const isListening = () => fetch(new URL("/readyz", server.url)).then(Boolean, () => false);
    await expect.poll(isListening, { timeout: 30_000 }).toBe(false);
    visits.emit("release");
    expect((await call).structuredContent).toEqual({ text: "seen" });
    expect(await exitCode).toBe(0);
  });

  it("stops at a bad port, naming the flag", () => {
    const run = spawnSync(process.execPath, [...SERVER, "--http", "--port", "eighty"]);
    expect(run.status).toBe(1);
    expect(String(run.stderr)).toBe("mcp-sample: --port: must be a whole number from 0 to 65535\n");
  });
});
