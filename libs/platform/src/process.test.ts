import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { trace } from "@opentelemetry/api";
import { startTestRedis } from "@tripmate/testing/redis";
import { Counter } from "prom-client";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { createLogger } from "./log.ts";
import { startProcess } from "./process.ts";

let redis;
beforeAll(async () => {
  redis = await startTestRedis();
});
afterAll(() => redis.close());

const forever = () => new Promise(() => undefined);

/** Starts one service, given as what it does with its host. */
async function start(setUp, settings = {}) {
  const service = async (host) => {
    setUp(host);
    return {};
  };
  const env = { REDIS_URL: redis.url, TRIPMATE_OPS_PORT: "0", ...settings };
  const log = createLogger({ TRIPMATE_LOG_LEVEL: "silent" });
  const running = await startProcess({ service }, { env, log, mcpServerScript: String });
  const get = (path) => fetch(`http://127.0.0.1:${running.opsPort}${path}`);
  return { ...running, get };
}

test("readiness follows Redis and the drain, while liveness holds", async () => {
  let finishDrain;
  const running = await start((host) =>
    host.onDrain(() => new Promise((resolve) => (finishDrain = resolve))),
  );
  const statuses = async () => [
    (await running.get("/healthz")).status,
    (await running.get("/readyz")).status,
  ];
  expect(await statuses()).toEqual([200, 200]);

  await redis.stop();
  expect(await statuses()).toEqual([200, 503]);

  await Promise.all([new Promise((up) => running.store.redis.once("ready", up)), redis.start()]);
  expect(await statuses()).toEqual([200, 200]);

  const stopped = running.stop();
  expect(await statuses()).toEqual([200, 503]);
  finishDrain();
  await stopped;
  await expect(running.get("/healthz")).rejects.toThrow();
});

test("metrics come from the default registry", async () => {
  const running = await start(() => new Counter({ name: "trips_total", help: "Trips" }).inc(3));
  onTestFinished(() => running.stop());

  const metrics = await (await running.get("/metrics")).text();
  expect(metrics).toContain("trips_total 3");
  expect(metrics).toContain("process_resident_memory_bytes");
});

test("a stop drains, then closes in reverse, past whatever hangs or throws", async () => {
  const order = [];
  const running = await start(
    (host) => {
      host.onDrain(forever);
      host.onDrain((deadline) => once(deadline, "abort").then(() => order.push("cut short")));
      host.onClose(() => order.push("first opened"));
      host.onClose(forever);
      host.onClose(() => Promise.reject(new Error("broken")));
      host.onClose(() => order.push("last opened"));
    },
    { TRIPMATE_DRAIN_SECONDS: "1" },
  );

  await running.stop();
  expect(order).toEqual(["cut short", "last opened", "first opened"]);
});

test("a shared resource is made once", async () => {
  const create = vi.fn(() => ({}));
  const running = await start((host) => expect(host.shared(create)).toBe(host.shared(create)));
  await running.stop();
  expect(create).toHaveBeenCalledOnce();
});

test("a start that fails releases what it had opened", async () => {
  const close = vi.fn();
  const failing = start((host) => {
    host.onClose(close);
    throw new Error("no good");
  });
  await expect(failing).rejects.toThrow("no good");
  expect(close).toHaveBeenCalledOnce();
});

test.each([
  ["TRIPMATE_OPS_PORT", "eighty"],
  ["TRIPMATE_DRAIN_SECONDS", "-1"],
  ["OTEL_EXPORTER_OTLP_ENDPOINT", "collector:4318"],
])("a bad %s is named", async (name, value) => {
  await expect(start(vi.fn(), { [name]: value })).rejects.toThrow(`${name}: must be`);
});

test("an ops port that is taken is named", async () => {
  const first = await start(vi.fn());
  onTestFinished(() => first.stop());
  const second = start(vi.fn(), { TRIPMATE_OPS_PORT: String(first.opsPort) });
  await expect(second).rejects.toThrow(/TRIPMATE_OPS_PORT: .*in use/);
});

test("spans are flushed to the OTLP endpoint at exit", async () => {
  const received = [];
  const collector = createServer(async (request, response) => {
    received.push({ path: request.url, body: await text(request) });
    response.end("{}");
  });
  await once(collector.listen(0, "127.0.0.1"), "listening");
  const endpoint = `http://127.0.0.1:${collector.address().port}`;
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    collector.close();
  });

  const running = await start(() => trace.getTracer("test").startSpan("last span").end(), {
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
  });
  await running.stop();

  expect(received).toEqual([{ path: "/v1/traces", body: expect.stringContaining("last span") }]);
  expect(received[0].body).toContain("tripmate-service");
});
