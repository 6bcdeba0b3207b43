import { context, propagation } from "@opentelemetry/api";
import { core, node, tracing } from "@opentelemetry/sdk-node";
import { neverAnswer } from "@tripmate/testing/mcp-stand-in";
import { useStore } from "@tripmate/testing/redis";
import { startTavily, tavilyReply } from "@tripmate/testing/tavily";
import { register } from "prom-client";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { useToolboxes } from "./tools.fixture.ts";

const store = useStore();
const openToolbox = useToolboxes(store);
const hits = [{ title: "Casa", url: "https://a.example/", content: "Rooms" }];

let tavily;
beforeEach(async () => {
  await store().redis.flushdb();
  tavily = await startTavily();
});
afterEach(() => tavily.close());

const newWorker = (env) => openToolbox({ ...tavily.env, ...env });
const search = (worker, query, signal = new AbortController().signal) =>
  worker.bind(["tavily_search"], { signal }).call("tavily_search", { query });
const keysOf = (kind) => store().redis.keys(`${store().prefix}:tool:${kind}:*`);

/** Holds every reply until the returned function is called. */
function holdReplies(reply = tavilyReply.remote("q", hits)) {
  let release;
  const held = new Promise((resolve) => (release = () => resolve(reply)));
  tavily.tools.answerWith(() => held);
  return release;
}

/** Resolves once a call has asked Redis twice, which only one that waits for another does. */
async function untilWaiting(start) {
  const evals = vi.spyOn(store().redis, "evalsha");
  const pending = start();
  await vi.waitUntil(() => evals.mock.calls.some((args) => args.at(-1) === 1), 60_000);
  evals.mockRestore();
  return { pending };
}

describe("a call", () => {
  test("off the allow-list throws, and one with bad input never leaves", async () => {
    const tools = newWorker().bind(["tavily_search"], { signal: new AbortController().signal });
    await expect(tools.call("list_airports", {})).rejects.toThrow("not on the allow-list");
    expect(await tools.call("tavily_search", { query: "q", max_results: 1 })).toEqual({
      ok: false,
      gap: "The web was not searched for hotels.",
      cause: "Tavily gave no answer: the question did not fit the tool.",
    });
    expect(tavily.tools.calls).toEqual([]);
  });

  test("to a source that is not set up names the setting", async () => {
    const { cause } = await search(openToolbox(), "q");
    expect(cause).toBe("Tavily was not asked: TAVILY_API_KEY is not set.");
  });

  test("works keyless when asked to, and with the older tool name", async () => {
    await tavily.close();
    tavily = await startTavily({ toolName: "tavily-search" });
    const worker = newWorker({ TAVILY_API_KEY: undefined, TAVILY_KEYLESS: "1" });
    expect((await search(worker, "hotel in Porto")).value.results).toHaveLength(2);
    expect(tavily.headers().authorization).toBeUndefined();
  });

  test("with a bad key says so without repeating it", async () => {
    const worker = newWorker({ TAVILY_API_KEY: "tvly-wrong-key" });
    expect((await search(worker, "q")).cause).toBe(
      "Tavily gave no answer: it refused the API key.",
    );
    const options = { signal: new AbortController().signal, timeoutMs: 60_000 };
    const failure = await worker.servers
      .get("tavily")
      .listTools(options)
      .catch((error) => error);
    expect(failure.message).toContain("[redacted]");
    expect(failure.message).not.toContain("tvly-wrong-key");
  });

  test("succeeds after the server has forgotten its session", async () => {
    const worker = newWorker();
    await search(worker, "first");
    tavily.restart();
    expect((await search(worker, "second")).ok).toBe(true);
    expect(tavily.tools.calls).toHaveLength(2);
  });

  test("is traced through to the server, and counted", async () => {
    const spans = new tracing.InMemorySpanExporter();
    const spanProcessors = [new tracing.SimpleSpanProcessor(spans)];
    new node.NodeTracerProvider({ spanProcessors }).register({
      propagator: new core.W3CTraceContextPropagator(),
    });
    onTestFinished(() => [context, propagation].forEach((api) => api.disable()));
    register.resetMetrics();

    const worker = newWorker();
    await search(worker, "q");
    await search(worker, "q");

    const [span] = spans.getFinishedSpans();
    const { traceId, spanId } = span.spanContext();
    expect(span.name).toBe("execute_tool tavily_search");
    expect(tavily.tools.calls[0].meta.traceparent).toBe(`00-${traceId}-${spanId}-01`);
    const metrics = await register.metrics();
    for (const outcome of ["ok", "cached"]) {
      const labels = `server="tavily",tool="tavily_search",outcome="${outcome}"`;
      expect(metrics).toContain(`tripmate_tool_calls_total{${labels}} 1`);
    }
  });
});

describe("across workers", () => {
  test("a result is shared for its lifetime, and Redis holds no word of the query", async () => {
    tavily.tools.answerWith(({ args }) => tavilyReply.remote(args.query, hits));
    const first = await search(newWorker(), "marker");
    expect(await search(newWorker(), "marker")).toEqual(first);
    expect(tavily.tools.calls).toHaveLength(1);

    const keys = await store().redis.keys("*");
    expect(keys).toHaveLength(1);
    expect(await store().redis.ttl(keys[0])).toBeGreaterThan(23 * 3600);
    expect(keys[0] + (await store().redis.get(keys[0]))).not.toContain("marker");
  });

  test.each([
    ["a result", tavilyReply.remote("q", hits), true],
    ["a failure", tavilyReply.remoteFailure(500, "broke"), false],
  ])("identical calls in flight share one request and %s", async (_, reply, ok) => {
    const release = holdReplies(reply);
    const worker = newWorker();
    const local = [search(worker, "q"), search(worker, "q")];
    await tavily.tools.waitForCall();
    const { pending } = await untilWaiting(() => search(newWorker(), "q"));
    release();
    const results = await Promise.all([...local, pending]);
    expect(results.map((result) => result.ok)).toEqual([ok, ok, ok]);
    expect(tavily.tools.calls).toHaveLength(1);
  });

  test("one caller's abort fails nobody else in its process", async () => {
    const release = holdReplies();
    const [worker, step] = [newWorker(), new AbortController()];
    const [aborted, other] = [search(worker, "q", step.signal), search(worker, "q")];
    await tavily.tools.waitForCall();
    step.abort(new Error("cancelled"));
    await expect(aborted).rejects.toThrow("cancelled");
    release();
    expect((await other).value.results).toEqual(hits);
    expect(tavily.tools.calls).toHaveLength(1);
  });

  test("when the asking worker gives up, its request is cancelled and another asks", async () => {
    const release = holdReplies();
    const step = new AbortController();
    const aborted = search(newWorker(), "q", step.signal);
    const request = await tavily.tools.waitForCall();
    const { pending } = await untilWaiting(() => search(newWorker(), "q"));
    step.abort(new Error("cancelled"));
    await expect(aborted).rejects.toThrow("cancelled");
    await request.cancelled;
    release();
    expect((await pending).value.results).toEqual(hits);
  });

  test("a source that hangs costs one timeout, and is asked again after the pause", async () => {
    const worker = newWorker({ TRIPMATE_TOOL_TIMEOUT_SECONDS: "2" });
    const options = { signal: new AbortController().signal, timeoutMs: 60_000 };
    await worker.servers.get("tavily").listTools(options);
    tavily.tools.answerWith(neverAnswer);
    const cause = "Tavily gave no answer: it did not answer in time.";
    expect((await search(worker, "first")).cause).toBe(cause);
    expect((await search(newWorker(), "second")).cause).toBe(cause);
    expect(tavily.tools.calls).toHaveLength(1);

    const [pause] = await keysOf("pause");
    expect(await store().redis.ttl(pause)).toBeGreaterThan(0);
    await store().redis.del(pause);
    tavily.tools.reset();
    expect((await search(newWorker(), "second")).ok).toBe(true);
  });

  test("a spent quota is not tried again, and a passing error is", async () => {
    const worker = newWorker();
    tavily.tools.answerWith(() => tavilyReply.remoteFailure(500, "broke"));
    await search(worker, "q");
    tavily.tools.answerWith(() => tavilyReply.remoteFailure(432, "Pay us at once"));
    await search(worker, "q");
    const { cause } = await search(newWorker(), "other");
    expect(cause).toBe("Tavily gave no answer: its quota is spent.");
    expect(tavily.tools.calls).toHaveLength(2);
  });

  test("calls go on while Redis refuses", async () => {
    const evals = vi.spyOn(store().redis, "evalsha").mockRejectedValue(new Error("Redis is down"));
    onTestFinished(() => evals.mockRestore());
    expect((await search(newWorker(), "q")).ok).toBe(true);
  });
});
