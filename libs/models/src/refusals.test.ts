import { inspect } from "node:util";
import { startModel } from "@tripmate/testing/model";
import { useStore } from "@tripmate/testing/redis";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { openReplica, pickCity } from "./model.fixture.ts";

const PORTO = { json: { city: "Porto" } };
const store = useStore();

let server;
beforeEach(async () => (server = await startModel()));
afterEach(() => server.close());

const open = (env = {}) => openReplica(store(), { ...server.env, ...env });
const ask = async (env) => (await open(env)).model.ask({ ...pickCity, name: "city" });
const refusing = (message) => ({ status: 400, error: { message } });

describe("the operator's settings", () => {
  it("add, replace and leave out parameters", async () => {
    server.script(PORTO);
    await ask({
      TRIPMATE_MODEL_PARAMETERS: '{"top_p": 0.5, "max_tokens": 9, "temperature": null}',
    });
    expect(server.requests[0].sent).toMatchObject({ top_p: 0.5, max_tokens: 9 });
    expect(server.requests[0].sent).not.toHaveProperty("temperature");
  });

  it.each([
    ["object", { type: "json_object" }],
    ["Prompt", undefined],
  ])("ask for JSON by %s", async (mode, format) => {
    server.script(PORTO);
    expect(await ask({ TRIPMATE_MODEL_JSON: mode })).toEqual(PORTO.json);
    expect(server.requests[0].sent.response_format).toEqual(format);
  });

  it.each([
    ["top_k", "TRIPMATE_MODEL_PARAMETERS", '{"top_k": 5}'],
    ["response_format", "TRIPMATE_MODEL_JSON", "schema"],
  ])("stay when %s is refused, which the failure names", async (parameter, variable, value) => {
    server.script(refusing(`${parameter} is not supported for private-marker beaches`));
    const error = await ask({ [variable]: value }).catch((thrown) => thrown);
    expect(error.message).toMatch(new RegExp(`the parameter ${parameter} .* ${variable}`));
    expect(inspect(error, { depth: 9 })).not.toContain("private-marker");
  });
});

it("gives up on a server that refuses every form of a request", async () => {
  server.script(...Array(4).fill(refusing("response_format is not supported")));
  await expect(ask()).rejects.toMatchObject({ code: "model_request_rejected" });
});

it("drops a parameter of ours whose value is refused", async () => {
  server.script(refusing("invalid temperature: only 1 is allowed for this model"), PORTO);
  expect(await ask()).toEqual(PORTO.json);
  expect(server.requests.map(({ sent }) => sent.temperature)).toEqual([0, undefined]);
});

it("does not take a change for good that did not help", async () => {
  server.script(refusing("temperature is not supported"), { status: 500 }, PORTO);
  const { model } = await open();
  await expect(model.ask(pickCity)).rejects.toMatchObject({ code: "model_unavailable" });
  await model.ask(pickCity);
  expect(server.requests.map(({ sent }) => sent.temperature)).toEqual([0, undefined, 0]);
});

it.each([
  [400, [{ error: { code: 400, message: "The input token count exceeds" } }], "context_exceeded"],
  [400, { object: "error", message: "Invalid model: x", type: "invalid_model" }, "not_found"],
  [400, { type: "error", error: { message: "Your credit balance is too low" } }, "quota_exhausted"],
  [400, { error: { code: "tool_use_failed", failed_generation: "context size" } }, "unavailable"],
  [200, { error: { code: 402, message: "Insufficient credits" } }, "quota_exhausted"],
  [404, { error: "model 'x' not found" }, "not_found"],
])("reads an error with status %i and the body %j", async (status, body, code) => {
  server.script({ status, body });
  await expect(ask()).rejects.toMatchObject({ code: `model_${code}` });
});

describe("a stream", () => {
  const saying = (content) => ({ choices: [{ delta: { content } }] });
  async function chat(reply) {
    server.script(reply);
    const { provider, scope } = await open();
    const messages = [{ role: "user", content: "Hi" }];
    return provider.chat({ messages, tools: [], maxTokens: 50, onText: () => undefined }, scope);
  }

  it("is whole with the end marker and no finish reason", async () => {
    expect((await chat({ events: [saying("Hel"), saying("lo"), "[DONE]"] })).text).toBe("Hello");
  });

  it("may come as one body", async () => {
    const body = { choices: [{ message: { content: "Hello" } }] };
    expect((await chat({ status: 200, body })).text).toBe("Hello");
  });

  it.each([
    [[saying("Hel")], "model_unavailable"],
    [["[DONE]"], "model_unavailable"],
    [[saying("Hel"), { error: { code: 429 } }, "[DONE]"], "model_rate_limited"],
  ])("of %j is no answer", async (events, code) => {
    await expect(chat({ events })).rejects.toMatchObject({ code });
  });
});
