import { once } from "node:events";
import { createServer, get } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { sendEvents } from "./sse.ts";

test("a reader that takes nothing stops the reading of events, and is dropped", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const reader = get({ host: "127.0.0.1", port: server.address().port }, () => undefined);
  onTestFinished(() => reader.destroy());
  const [, response] = await once(server, "request");
  const closed = new AbortController();
  response.once("close", () => closed.abort());

  const total = 1000;
  let taken = 0;
  function* events() {
    for (; taken < total; taken++) yield { id: "1", type: "a", data: "x".repeat(100_000) };
  }
  await sendEvents(response, events(), closed.signal, 50);
  expect(response.destroyed).toBe(true);
  expect(taken).toBeLessThan(total);
});
