import { flood } from "@tripmate/testing/flood";
import { serveOnLoopback } from "@tripmate/testing/loopback";
import { useStore } from "@tripmate/testing/redis";
import { describe, expect, onTestFinished, test } from "vitest";
import { openReplica, pickCity } from "./model.fixture.ts";

const store = useStore();
const WORDS = "word ".repeat(1000);
const STREAM = "text/event-stream";
const MODELS = {
  completions: "compatible:any",
  responses: "openai:gpt-6-astra",
  messages: "anthropic:claude-sonnet-4-5",
};

const event = (data) =>
  `${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
const delta = (part) => event({ choices: [{ delta: part }] });
const callOf = (call) => delta({ tool_calls: [{ index: 0, function: call }] });

function block(content_block, piece) {
  const start = { type: "message_start", message: { content: [], usage: {} } };
  return {
    opening: event(start) + event({ type: "content_block_start", index: 0, content_block }),
    piece: event({ type: "content_block_delta", index: 0, delta: piece }),
  };
}

async function open(api, answer, env) {
  const replies = [];
  const server = await serveOnLoopback((request, response) => {
    expect(request.url).toContain(api);
    replies.push(answer(response));
  });
  onTestFinished(server.close);
  const { provider, scope, model } = await openReplica(store(), {
    TRIPMATE_MODEL: MODELS[api],
    TRIPMATE_MODEL_URL: `${server.origin}/v1`,
    TRIPMATE_MODEL_API_KEY: "sk-test-0123456789",
    ...env,
  });
  const heard = { longest: 0 };
  const request = {
    messages: [{ role: "user", content: "Hi" }],
    tools: [],
    maxTokens: 100,
    onText: (text) => (heard.longest = text.length),
  };
  const chat = () => provider.chat(request, scope);
  return { chat, model, heard, closed: () => Promise.all(replies) };
}

const tooLarge = (limit) => ({
  code: "model_reply_too_large",
  message: expect.stringContaining(`a reply of over ${limit}`),
  remedy: { kind: "give_up" },
});

test.each([
  ["completions", "text", { piece: delta({ content: WORDS }) }],
  ["completions", "reasoning", { piece: delta({ reasoning_content: WORDS }) }],
  ["completions", "arguments", { piece: callOf({ arguments: WORDS }) }],
  ["responses", "text", { piece: event({ type: "response.output_text.delta", delta: WORDS }) }],
  [
    "responses",
    "reasoning",
    { piece: event({ type: "response.reasoning_text.delta", delta: WORDS }) },
  ],
  [
    "responses",
    "arguments",
    { piece: event({ type: "response.function_call_arguments.delta", delta: WORDS }) },
  ],
  ["messages", "text", block({ type: "text", text: "" }, { type: "text_delta", text: WORDS })],
  [
    "messages",
    "reasoning",
    block({ type: "thinking", thinking: "" }, { type: "thinking_delta", thinking: WORDS }),
  ],
  [
    "messages",
    "arguments",
    block({ type: "tool_use", input: {} }, { type: "input_json_delta", partial_json: WORDS }),
  ],
])("over %s, endless %s is cut off at the limit", async (api, _kind, stream) => {
  const { chat, heard, closed } = await open(api, (response) =>
    flood(response, { type: STREAM, ...stream }),
  );
  await expect(chat()).rejects.toMatchObject(tooLarge("250,000 characters"));
  expect(heard.longest).toBeLessThanOrEqual(250_000);
  expect(await closed()).toHaveLength(1);
});

describe.each(Object.keys(MODELS))("over %s, the connection is closed", (api) => {
  test("on an endless line, counted after decompression", async () => {
    const line = { type: STREAM, gzip: true, opening: "data: ", piece: "a" };
    const { chat, closed } = await open(api, (response) => flood(response, line));
    await expect(chat()).rejects.toMatchObject(tooLarge("16 MB"));
    expect(await closed()).toHaveLength(1);
  });

  test("on an endless error, which is judged by its status", async () => {
    const { chat, closed } = await open(api, (response) =>
      flood(response, { status: 500, piece: "a" }),
    );
    await expect(chat()).rejects.toMatchObject({ code: "model_unavailable" });
    expect(await closed()).toHaveLength(1);
  });

  test("when time runs out in the middle of a reply", async () => {
    const hurried = { TRIPMATE_MODEL_TIMEOUT_SECONDS: "0.3" };
    const { chat, closed } = await open(
      api,
      (response) => flood(response, { type: STREAM }),
      hurried,
    );
    await expect(chat()).rejects.toMatchObject({ code: "model_timeout" });
    await closed();
  });
});

test("endless tool calls are cut off at the limit", async () => {
  const calls = { type: STREAM, piece: callOf({ name: "a", arguments: "1" }) };
  const { chat, closed } = await open("completions", (response) => flood(response, calls));
  await expect(chat()).rejects.toMatchObject(tooLarge("200 tool calls"));
  await closed();
});

test("an endless answer to a question, which is not streamed, is cut off at the limit", async () => {
  const { model, closed } = await open("completions", (response) =>
    flood(response, { piece: " " }),
  );
  await expect(model.ask(pickCity)).rejects.toMatchObject(tooLarge("16 MB"));
  expect(await closed()).toHaveLength(1);
});

test("a reply that comes whole is taken up to the limit, and no further", async () => {
  const lengths = [250_000, 250_001];
  const { chat } = await open("responses", (response) => {
    const output = [{ type: "message", content: [{ text: "a".repeat(lengths.shift()) }] }];
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ status: "completed", output }));
  });
  expect((await chat()).text).toHaveLength(250_000);
  await expect(chat()).rejects.toMatchObject(tooLarge("250,000 characters"));
});
