import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { post } from "./post.ts";
import { createResolver } from "./resolver.ts";

const LOOPBACK = [{ address: "127.0.0.1", family: 4 }];
const ALLOWED = { allowances: [{ host: "127.0.0.1", port: null }], timeoutMs: 60_000 };

/** A server that answers with exactly these bytes. Only the given resolver knows its name. */
async function answering(bytes) {
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => undefined).once("data", () => socket.write(bytes)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const url = new URL(`http://hooks.invalid:${server.address().port}/`);
  const send = (settings, lookUp = async () => LOOPBACK) =>
    post({ tenant: "acme", url, headers: {}, body: "{}" }, settings, createResolver(lookUp));
  return { sockets, send };
}

test.each([
  ["an endless body", "HTTP/1.1 200 OK\r\ncontent-length: 999999\r\n\r\n", { status: 200 }],
  ["a broken body", "HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\nzz\r\n", { status: 200 }],
  ["another protocol", "220 mail ready\r\n", { error: "hpe_invalid_constant" }],
  [
    "a protocol switch",
    "HTTP/1.1 101 Switching\r\nconnection: upgrade\r\nupgrade: websocket\r\n\r\n",
    { error: "connection_failed" },
  ],
])("%s ends the attempt cleanly", async (_name, bytes, reply) => {
  expect(await (await answering(bytes)).send(ALLOWED)).toEqual(reply);
});

test("a silent server or a silent look-up times out", async () => {
  const { send } = await answering("");
  const hurried = { ...ALLOWED, timeoutMs: 20 };
  expect(await send(hurried)).toEqual({ error: "timeout" });
  expect(await send(hurried, () => new Promise(() => undefined))).toEqual({ error: "timeout" });
});

test("a name is judged by the address that it resolves to, before connecting", async () => {
  const { send, sockets } = await answering("HTTP/1.1 204 No Content\r\n\r\n");
  expect(await send({ ...ALLOWED, allowances: [] })).toEqual({ error: "address_refused" });
  expect(await send(ALLOWED)).toEqual({ status: 204 });
  expect(sockets).toHaveLength(1);
});
