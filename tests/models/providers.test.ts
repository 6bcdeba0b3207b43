import { roster } from "@tripmate/agent/roster.fixture";
import { stateFor, TOKYO } from "@tripmate/agent/specialist.fixture";
import { agent as flightAgent } from "@tripmate/flight-agent";
import { agent as hotelAgent } from "@tripmate/hotel-agent";
import { pickCity } from "@tripmate/models/model.fixture";
import { draftPlan } from "@tripmate/itinerary-agent/draft";
import { sightsOf, useTrips } from "@tripmate/itinerary-agent/state.fixture";
import { PROVIDERS } from "@tripmate/testing/providers/index";
import { PROVIDER_KEY, THOUGHT } from "@tripmate/testing/providers/provider";
import { useStore } from "@tripmate/testing/redis";
import { useTools } from "@tripmate/tools/tools.fixture";
import { guardByModel } from "@tripmate/understanding/guard/index";
import { useReader } from "@tripmate/understanding/reading.fixture";
import { describe, expect, test } from "vitest";
import { BARE_ARRAY, openChat, ROOT_UNION, TOOLS } from "./assistant.fixture.ts";
import { openProvider, weatherIn } from "./stand-in.fixture.ts";

const store = useStore();
const read = useReader();
const trips = useTrips();
const tools = useTools([...flightAgent.tools, ...hotelAgent.tools]);
const open = (name, env) => openProvider(store(), name, env);

const REQUEST = "Plan a 3-day trip to Tokyo from Delhi";
const PORTO = { json: { city: "Porto" } };
const resultsIn = ({ body }) =>
  body.messages.filter(({ role }) => role === "tool").map(({ content }) => content);

/** Two rounds of calls, the first with two at once, and then the answer. */
async function chatWithTools(server, provider, options) {
  server.script({ ...weatherIn("Oslo", "Rome"), content: "Looking. " }, weatherIn("Lima"), {
    content: "Rome is warmest.",
  });
  const chat = openChat(provider, options);
  expect(await chat.say("Where is it warmest?")).toBe("Rome is warmest.");
  expect(resultsIn(server.requests.at(-1))).toEqual(
    ["Oslo", "Rome", "Lima"].map((city) => `result of {"city":"${city}"}`),
  );
  return chat;
}

describe.each(Object.keys(PROVIDERS))("%s", (name) => {
  test("plans a trip with no request refused and no reply asked for twice", async () => {
    const { server, model, usage } = await open(name);
    const state = stateFor([TOKYO]);

    expect((await guardByModel(model, REQUEST, { kind: "request" })).allowed).toBe(true);
    expect(JSON.stringify(await read(REQUEST, model))).toContain("Tokyo");
    await flightAgent.work({ state, tools, model });
    await hotelAgent.work({ state, tools, model });
    const sketch = await trips.stateFor({ route: { Tokyo: 3 } });
    const { plan } = await draftPlan({ roster, state: sketch, tools: trips.tools, model });

    expect(JSON.stringify(plan)).toContain("Take Tokyo at an easy pace.");
    expect(sightsOf(plan).length).toBeGreaterThan(2);
    expect(JSON.stringify(plan)).not.toContain("private thought");
    const asked = server.requests.map(({ question }) => question);
    expect(asked).toEqual(["guard", "request", "flight", "hotel", "itinerary"]);
    expect(usage.every((call) => call.inputTokens > 0 && call.outputTokens > 0)).toBe(true);
  });

  test("calls tools for two rounds, and goes on after that turn and after a cancelled one", async () => {
    const { server, provider } = await open(name);
    const chat = await chatWithTools(server, provider);

    server.script(weatherIn("Bern"), weatherIn("Riga"), { content: "Cold." });
    await chat.say("And Bern?", { cancelAfter: 1 });
    expect(await chat.say("Riga, rather.")).toBe("Cold.");
    // An Azure deployment's name does not say that its model needs the Responses API.
    expect(server.refusals).toHaveLength(name === "azure" ? 1 : 0);
    expect(JSON.stringify(chat.events)).toContain("Rome is warmest.");
    expect(JSON.stringify(chat.events)).not.toMatch(/private thought|sig_/);
  });

  test("answers without tools when its rounds run out", async () => {
    const { server, provider } = await open(name);
    await chatWithTools(server, provider, { maxRounds: 2 });
    expect(server.requests.at(-1).body.tools).toBeUndefined();
  });

  test("makes one request when the server fails", async () => {
    const { server, model } = await open(name);
    server.script({ status: 500 });
    await expect(model.ask(pickCity)).rejects.toMatchObject({ code: "model_unavailable" });
    expect(server.requests).toHaveLength(1);
  });
});

test.each(["openai", "anthropic", "gemini", "azure", "openrouter", "groq", "deepseek", "mistral"])(
  "a wrong key for %s is told by its variable",
  async (name) => {
    const variable = Object.keys(PROVIDERS[name].env).find((each) => each.endsWith("_KEY"));
    const { model } = await open(name, { [variable]: "wrong-key" });
    const failure = { code: "model_key_rejected", message: expect.stringContaining(variable) };
    await expect(model.ask(pickCity)).rejects.toMatchObject(failure);
  },
);

describe("reasoning", () => {
  test.each([
    ["openai", '"encrypted_content":"sig_'],
    ["anthropic", '"signature":"sig_'],
    ["gemini", '"thought_signature":"sig_'],
    ["openrouter", '"signature":"sig_'],
    ["ollama", THOUGHT],
  ])("goes back to %s within a turn, and is then forgotten", async (name, mark) => {
    const { server, provider } = await open(name);
    const chat = await chatWithTools(server, provider);
    expect(JSON.stringify(server.requests.at(-1).sent).split(mark)).toHaveLength(3);
    expect(chat.rounds().filter((round) => round.handback)).toEqual([]);
  });

  test("goes back to DeepSeek in later turns too", async () => {
    const { server, provider } = await open("deepseek");
    const chat = await chatWithTools(server, provider);
    server.script({ content: "Yes." });
    await chat.say("Sure?");
    const replies = server.requests.at(-1).body.messages.filter(({ role }) => role === "assistant");
    expect(replies.map((reply) => reply.reasoning_content)).toEqual([THOUGHT, THOUGHT, THOUGHT]);
  });

  test.each(["gemini", "deepseek", "anthropic"])(
    "of another model is not sent to %s when the model changes within a turn",
    async (name) => {
      const [before, after] = [await open("openrouter"), await open(name)];
      before.server.script(weatherIn("Oslo"));
      after.server.script({ content: "Cold." });
      const models = [before.provider, after.provider];
      const chat = (...args) => models.shift().chat(...args);

      expect(await openChat({ ...after.provider, chat }).say("Oslo?")).toBe("Cold.");
      expect(after.server.refusals).toEqual([]);
    },
  );

  test("gives way in a context that has no room for it", async () => {
    const { server, provider } = await open("compatible");
    server.script({ ...weatherIn("Oslo"), reasoning: THOUGHT.repeat(30) }, { content: "Cold." });
    expect(await openChat(provider).say("Oslo?")).toBe("Cold.");
    expect(resultsIn(server.requests[1])).toEqual(['result of {"city":"Oslo"}']);
    expect(JSON.stringify(server.requests[1].sent)).not.toContain(THOUGHT);
  });
});

describe("compatible:", () => {
  const compatibleWith = (name, path = "") =>
    open(name, (url) => ({
      TRIPMATE_MODEL: "compatible:some-model",
      TRIPMATE_MODEL_URL: url + path,
      TRIPMATE_MODEL_API_KEY: PROVIDER_KEY,
      TRIPMATE_MODEL_CONTEXT_TOKENS: "32000",
    }));

  test.each(["openai", "anthropic", "gemini", "openrouter", "groq", "deepseek", "mistral"])(
    "finds out what %s refuses, and then keeps to what it takes",
    async (name) => {
      const { server, model, provider } = await compatibleWith(name);
      await read(REQUEST, model);
      await chatWithTools(server, provider, { tools: TOOLS.slice(1) });
      const refusedAtFirst = server.refusals.length;

      expect(JSON.stringify(await read(REQUEST, model))).toContain("Tokyo");
      await chatWithTools(server, provider, { tools: TOOLS.slice(1) });
      expect(server.refusals).toHaveLength(refusedAtFirst);
    },
  );

  test("takes the URL of an Azure deployment with its api-version", async () => {
    const path = "/openai/deployments/trips/chat/completions?api-version=2025-01-01-preview";
    const { server, model } = await compatibleWith("azure", path);
    server.script(PORTO);
    expect(await model.ask(pickCity)).toEqual(PORTO.json);
    expect(server.requests.at(-1)).toMatchObject({
      url: path,
      sent: { max_completion_tokens: 1200 },
    });
  });
});

describe("a tool that the provider refuses", () => {
  test.each([
    ["openai", BARE_ARRAY],
    ["gemini", BARE_ARRAY],
    ["anthropic", ROOT_UNION],
  ])("is named and left out with %s, and its neighbours work", async (name, bad) => {
    const { server, provider } = await open(name);
    const chat = await chatWithTools(server, provider, { tools: [TOOLS[0], bad] });
    expect(chat.warnings).toMatchObject([{ tool: bad.name }]);
    expect(chat.warnings[0].err.message).toContain(`the tool ${bad.name}`);
    expect(server.refusals).toHaveLength(1);
  });
});

describe("a model that takes no tools", () => {
  test.each(["openrouter", "ollama"])(
    "answers through %s, and the user is told so and that the files went unread",
    async (name) => {
      const { server, provider } = await open(name, { TRIPMATE_MODEL: `${name}:tiny-no-tools` });
      server.script({ content: "Hello." });
      const chat = openChat(provider, { attachments: [{ name: "booking.txt" }] });
      expect(await chat.say("Read this")).toMatch(/^Hello\.\n\n.*no tools.*\n\n.*were not read/);
    },
  );
});

describe("Azure's content filter", () => {
  test("makes the guard refuse a request", async () => {
    const { model } = await open("azure");
    const verdict = await guardByModel(model, "Smuggle ivory to Rome", { kind: "request" });
    expect(verdict.allowed).toBe(false);
  });

  test("ends a turn with a sentence", async () => {
    const { provider } = await open("azure");
    expect(await openChat(provider).say("How do I smuggle ivory?")).toContain("declined to answer");
  });
});

test.each(["groq", "ollama", "openai", "anthropic"])(
  "a reply that %s cut off while thinking is asked for again, with more room",
  async (name) => {
    const { server, model } = await open(name, { TRIPMATE_MODEL_CONTEXT_TOKENS: "64000" });
    const thinking = THOUGHT.repeat(["groq", "ollama"].includes(name) ? 30 : 100);
    server.script({ ...PORTO, reasoning: thinking }, { ...PORTO, reasoning: thinking });
    expect(await model.ask(pickCity)).toEqual(PORTO.json);
  },
);

test("a call that Claude's limit cut is not run", async () => {
  const { server, provider } = await open("anthropic");
  const cut = { name: "weather", arguments: '{"city": "Oslo", "unit": "cel' };
  server.script({ toolCalls: [cut], finishReason: "length" }, { content: "Sorry." });
  await openChat(provider).say("Oslo?");
  expect(resultsIn(server.requests[1])).toEqual([expect.stringContaining("not a whole JSON")]);
});

test.each(["anthropic", "gemini", "openrouter", "groq", "deepseek", "mistral"])(
  "a call to %s is priced",
  async (name) => {
    const { server, model, usage } = await open(name);
    server.script(PORTO);
    await model.ask(pickCity);
    expect(usage[0].costUsd).toBeGreaterThan(0);
  },
);
