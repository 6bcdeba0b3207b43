import { inspect } from "node:util";
import { NodeSDK, tracing } from "@opentelemetry/sdk-node";
import { freePort } from "@tripmate/platform/ports";
import { startModel } from "@tripmate/testing/model";
import { useStore } from "@tripmate/testing/redis";
import { Agent, getGlobalDispatcher, setGlobalDispatcher } from "undici";
import { afterAll, afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { openReplica, pickCity } from "./model.fixture.ts";

const KEY = "sk-test-0123456789";
const PORTO = { json: { city: "Porto" } };

const store = useStore();
const spans = new tracing.InMemorySpanExporter();
const telemetry = new NodeSDK({
  spanProcessors: [new tracing.SimpleSpanProcessor(spans)],
  autoDetectResources: false,
  metricReaders: [],
  logRecordProcessors: [],
});
telemetry.start();

let server;
beforeEach(async () => {
  server = await startModel();
  spans.reset();
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await server.close();
});
afterAll(() => telemetry.shutdown());

const open = (env = {}, prefix) => openReplica(store(), { ...server.env, ...env }, prefix);
const openAi = () => open({ TRIPMATE_MODEL: "openai:gpt-4o-mini", OPENAI_API_KEY: KEY });

describe("asking", () => {
  it("sends a strict schema, describes it, and keeps user text out of the orders", async () => {
    const Stay = z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("hotel"), nights: z.int().min(1).max(9).default(1) }),
      z.object({ kind: z.literal("none") }),
    ]);
    const schema = z.object({ from: z.iso.date().nullable(), stays: z.array(Stay).max(2) });
    const answer = { from: null, stays: [{ kind: "hotel", nights: 2 }] };
    server.script({ json: answer });

    expect(await (await open()).model.ask({ ...pickCity, schema })).toEqual(answer);
    const [{ body, data }] = server.requests;
    expect(body.response_format.json_schema).toMatchObject({ name: "pick", strict: true });
    expect(body.messages[0].content).toContain('"from": string (YYYY-MM-DD) | null');
    expect(body.messages[0].content).toContain('"nights": integer (1 to 9)');
    expect(body.messages[0].content).not.toContain("private-marker");
    expect(data).toEqual(pickCity.data);
  });

  it("repairs once, naming the problem, and counts both replies", async () => {
    server.script(
      { json: { city: 7 }, usage: { input: 10, output: 1 } },
      { content: 'Sure!\n```json\n{"city": "Porto"}\n```', usage: { input: 20, output: 2 } },
    );
    const { model, usage } = await open();

    expect(await model.ask(pickCity)).toEqual({ city: "Porto" });
    expect(server.requests[1].body.messages[0].content).toMatch(/city: .*expected string/);
    expect(usage).toEqual([
      { model: "compatible:stand-in", inputTokens: 10, outputTokens: 1, costUsd: null },
      { model: "compatible:stand-in", inputTokens: 20, outputTokens: 2, costUsd: null },
    ]);
  });

  it("gives more room when thinking used up the reply, then stops at an empty one", async () => {
    server.script(
      { content: '<think>{"city": "Oslo"} or', finishReason: "length" },
      { content: "", reasoning: '{"city": "Oslo"}' },
    );

    await expect((await open()).model.ask(pickCity)).rejects.toMatchObject({
      code: "unreadable_model_reply",
      remedy: { kind: "give_up" },
    });
    const [first, second] = server.requests.map(({ body }) => body.max_tokens);
    expect(second).toBeGreaterThan(first);
  });

  it("calls nothing once the run may spend no more", async () => {
    const { provider, scope } = await open();
    const beforeModelCall = () => {
      throw new Error("spent");
    };

    const asked = provider.bind({ ...scope, beforeModelCall }).ask(pickCity);
    await expect(asked).rejects.toThrow("spent");
    expect(server.requests).toEqual([]);
  });
});

describe("providers", () => {
  it("sends OpenAI its key and only parameters that it takes, and prices the call", async () => {
    server.script({ ...PORTO, usage: { input: 1_000_000, output: 1_000_000 } });
    const { model, usage } = await openAi();
    await model.ask(pickCity);

    const [{ body, headers }] = server.requests;
    expect(headers.authorization).toBe(`Bearer ${KEY}`);
    expect(body.max_completion_tokens).toBeGreaterThan(pickCity.maxOutputTokens);
    expect(body).not.toHaveProperty("max_tokens");
    expect(body).not.toHaveProperty("temperature");
    expect(usage[0].costUsd).toBeCloseTo(0.75);
  });

  it("tells Ollama not to think, and sends it nothing of the OpenAI account", async () => {
    for (const name of ["OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"]) {
      vi.stubEnv(name, KEY);
    }
    server.script(PORTO);
    const { model } = await open({ TRIPMATE_MODEL: "ollama:qwen3:8b", OPENAI_API_KEY: KEY });
    await model.ask(pickCity);

    const [{ body, headers }] = server.requests;
    expect(body).toMatchObject({ model: "qwen3:8b", max_tokens: 200, reasoning_effort: "none" });
    expect(JSON.stringify(headers)).not.toContain(KEY);
  });
});

describe("failures", () => {
  it.each([
    [{ status: 500 }, "model_unavailable", "retry"],
    [{ status: 503 }, "model_unavailable", "retry"],
    [{ status: 429 }, "model_rate_limited", "retry"],
    [{ status: 200 }, "model_unavailable", "retry"],
    [{ status: 401, error: { code: "invalid_api_key" } }, "model_key_rejected", "give_up"],
    [{ status: 404 }, "model_not_found", "give_up"],
    [{ status: 403, error: { code: "model_not_found" } }, "model_not_found", "give_up"],
    [{ status: 400 }, "model_request_rejected", "give_up"],
    [
      { status: 400, error: { code: 400, type: "exceed_context_size_error" } },
      "model_context_exceeded",
      "give_up",
    ],
    [
      { status: 429, error: { type: "insufficient_quota" }, headers: { "retry-after": "5" } },
      "model_quota_exhausted",
      "give_up",
    ],
  ])("takes %j as %s, to %s, quoting neither key nor prompt", async (reply, code, kind) => {
    const message = `${KEY} asked for private-marker beaches`;
    server.script({ ...reply, error: { ...reply.error, message } });

    const error = await (await openAi()).model.ask(pickCity).catch((thrown) => thrown);
    expect(error).toMatchObject({ code, remedy: { kind } });
    expect(inspect(error, { depth: 9 })).not.toMatch(/sk-test|private-marker/);
    expect(server.requests).toHaveLength(1);
  });

  it("retries a server that is down or that drops the connection", async () => {
    const down = await open({ TRIPMATE_MODEL_URL: `http://127.0.0.1:${await freePort()}/v1` });
    await expect(down.model.ask(pickCity)).rejects.toThrow(/ECONNREFUSED.*TRIPMATE_MODEL_URL/);

    server.script("drop");
    const dropped = (await open()).model.ask(pickCity);
    await expect(dropped).rejects.toMatchObject({ remedy: { kind: "retry" } });
  });

  it.each([
    [{ "retry-after": "60" }],
    [{ "retry-after-ms": "60000", "retry-after": "1" }],
    [{ "retry-after": new Date(Date.now() + 600_000).toUTCString() }],
  ])("postpones every replica after %j, and no other model", async (headers) => {
    const prefix = crypto.randomUUID();
    server.script({ status: 429, headers }, PORTO);

    for (const { model } of [await open({}, prefix), await open({}, prefix)]) {
      const { remedy } = await model.ask(pickCity).catch((thrown) => thrown);
      expect(remedy.kind).toBe("postpone");
      expect(remedy.delayMs).toBeGreaterThan(1000);
    }
    expect(server.requests).toHaveLength(1);
    const other = await open({ TRIPMATE_MODEL: "compatible:other" }, prefix);
    expect(await other.model.ask(pickCity)).toEqual(PORTO.json);
  });

  it("retries after its own timeout", async () => {
    server.script("hang");
    const { model } = await open({ TRIPMATE_MODEL_TIMEOUT_SECONDS: "0.5" });

    const timeout = { code: "model_timeout", remedy: { kind: "retry" } };
    await expect(model.ask(pickCity)).rejects.toMatchObject(timeout);
    await (
      await server.waitForRequest()
    ).aborted;
  });

  it("outwaits the limit that ends other fetches in the process", async () => {
    const usual = getGlobalDispatcher();
    setGlobalDispatcher(new Agent({ headersTimeout: 1 }));
    onTestFinished(() => setGlobalDispatcher(usual));
    let otherFetch;
    server.script(async ({ body }) => {
      const options = { method: "POST", body: JSON.stringify(body) };
      otherFetch = await fetch(`${server.url}/chat/completions`, options).catch((error) => error);
      return PORTO;
    }, "hang");

    expect(await (await open()).model.ask(pickCity)).toEqual(PORTO.json);
    expect(otherFetch.cause.code).toBe("UND_ERR_HEADERS_TIMEOUT");
  });

  it("hangs up when the step is aborted, and passes its reason on", async () => {
    server.script("hang");
    const { model, controller } = await open();
    const asked = model.ask(pickCity);
    const request = await server.waitForRequest();
    const reason = new Error("cancelled");
    controller.abort(reason);

    await expect(asked).rejects.toBe(reason);
    await request.aborted;
  });
});

it("gives each call a span with GenAI attributes and no text", async () => {
  server.script({ content: "no", usage: { input: 11, output: 3 } }, { status: 500 });
  await expect((await openAi()).model.ask(pickCity)).rejects.toThrow();

  await vi.waitFor(() => expect(spans.getFinishedSpans()).toHaveLength(2));
  const [answered, failed] = spans.getFinishedSpans();
  expect(answered.name).toBe("chat gpt-4o-mini");
  expect(answered.attributes).toMatchObject({
    "gen_ai.provider.name": "openai",
    "gen_ai.agent.name": "hotel_agent",
    "gen_ai.output.type": "json",
    "server.port": Number(new URL(server.url).port),
    "gen_ai.usage.input_tokens": 11,
    "gen_ai.usage.output_tokens": 3,
  });
  expect(failed.attributes["error.type"]).toBe("model_unavailable");
  expect(JSON.stringify([answered.attributes, failed.attributes])).not.toMatch(/sk-test|marker/);
});
