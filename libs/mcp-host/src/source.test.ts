import { setImmediate } from "node:timers/promises";
import { flood } from "@tripmate/testing/flood";
import { startJsonService } from "@tripmate/testing/json-service";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { createSource } from "./source.ts";

const ANSWER = { ok: true, data: { n: 1 } };
let service, running, mostAtOnce;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2030-01-01T00:00:00Z") });
  running = mostAtOnce = 0;
  service = await startJsonService(async () => {
    mostAtOnce = Math.max(mostAtOnce, ++running);
    for (let turn = 0; turn < 20; turn++) await setImmediate();
    running--;
    return { body: { n: 1, unknown: true } };
  });
});

afterEach(async () => {
  vi.useRealTimers();
  await service.close();
});

function open(options = {}) {
  const { url } = service;
  const source = createSource({
    name: "Almanac",
    env: { TRIPMATE_LOG_LEVEL: "silent" },
    url,
    defaultUrl: url,
    ...options,
  });
  const schema = z.object({ n: z.number() });
  return (request = {}) => source.get({ schema, signal: new AbortController().signal, ...request });
}
const pass = (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);

it("keeps a user's text inside its query parameter", async () => {
  expect(await open()({ path: "/v1", query: { q: "a&b=#c", none: undefined } })).toEqual(ANSWER);
  expect([...service.requests[0].searchParams]).toEqual([["q", "a&b=#c"]]);
});

it("offline, calls a URL that was set but not the default one", async () => {
  const env = { TRIPMATE_OFFLINE: "1" };
  expect(await open({ env, url: undefined })()).toEqual({
    ok: false,
    cause: "Almanac was not asked, because TripMate is running offline.",
  });
  expect(service.requests).toHaveLength(0);
  expect(await open({ env })()).toEqual(ANSWER);
});

it.each([
  [{ body: "<html>" }, "sent a reply that could not be read"],
  [{ body: { n: "one" } }, "sent a reply that could not be read"],
  [{ status: 404, body: {} }, "had no answer to this request (HTTP 404)"],
])("goes on asking after one bad reply: %o", async (fault, problem) => {
  const get = open();
  service.fault = fault;
  expect(await get()).toEqual({ ok: false, cause: `Almanac ${problem}.` });
  service.fault = undefined;
  expect(await get()).toEqual(ANSWER);
});

it.each([
  [503, {}, 60],
  [401, {}, 60],
  [429, { "retry-after": "300" }, 300],
  [429, { "retry-after": "Tue, 01 Jan 2030 00:02:00 GMT" }, 120],
  [429, { "retry-after": "999999" }, 3600],
  [429, { "retry-after": "soon" }, 60],
])("after HTTP %i with %o, leaves the source alone for %i s", async (status, headers, seconds) => {
  const get = open();
  service.fault = { status, headers, body: {} };
  const first = await get();
  expect(first.cause).toContain(`HTTP ${status}`);
  service.fault = undefined;
  pass(seconds - 1);
  expect(await get()).toEqual(first);
  pass(1);
  expect(await get()).toEqual(ANSWER);
  expect(await get()).toEqual(ANSWER);
});

it("spends one timeout on a silent source, however many callers wait in line", async () => {
  const get = open({ serial: true, timeoutMs: 100 });
  service.fault = "hang";
  const results = await Promise.all(Array.from({ length: 10 }, () => get()));
  expect(new Set(results.map(({ cause }) => cause))).toEqual(
    new Set(["Almanac did not answer in time."]),
  );
  expect(service.requests.length).toBeLessThanOrEqual(1);
});

it("lets one caller try a source after the pause", async () => {
  const get = open();
  service.fault = { status: 500, body: {} };
  await get();
  pass(60);
  await Promise.all([get(), get(), get()]);
  expect(service.requests).toHaveLength(2);
});

it("names a source that cannot be reached, without its URL or key", async () => {
  const gone = await startJsonService(() => ({ body: {} }));
  await gone.close();
  const result = await open({ url: gone.url })({ query: { apikey: "secret-key" } });
  expect(result).toEqual({ ok: false, cause: "Almanac could not be reached." });
});

it("does not hold a caller's abort against the source", async () => {
  const get = open({ serial: true });
  const caller = new AbortController();
  service.fault = "hang";
  const pending = get({ signal: caller.signal });
  await expect.poll(() => service.requests, { timeout: 30_000 }).toHaveLength(1);
  caller.abort(new Error("cancelled"));
  await expect(pending).rejects.toThrow("cancelled");
  service.fault = undefined;
  expect(await get()).toEqual(ANSWER);
});

it("makes serial calls one at a time", async () => {
  const get = open({ serial: true });
  await Promise.all([get(), get(), get(), get()]);
  expect([service.requests.length, mostAtOnce]).toEqual([4, 1]);
});

it.each([
  [{ piece: " " }, 60_000, "sent a reply of over 16 MB"],
  [{ piece: " ", gzip: true }, 60_000, "sent a reply of over 16 MB"],
  [{ piece: " ", status: 500 }, 60_000, "is unavailable (HTTP 500)"],
  [{ opening: "{" }, 300, "did not answer in time"],
])("closes a reply that never ends: %o", async (endless, timeoutMs, problem) => {
  let closed;
  const server = await serveOnLoopback((_, response) => (closed = flood(response, endless)));
  onTestFinished(server.close);
  const get = open({ url: server.origin, timeoutMs });
  expect(await get()).toEqual({ ok: false, cause: `Almanac ${problem}.` });
  await closed;
});
