import { createRedactor } from "@tripmate/platform";
import { expect, it } from "vitest";
import { readModelSettings } from "./settings.ts";

const read = (env) => readModelSettings(env, "hotel_agent");
const FLEET = {
  TRIPMATE_MODEL: "compatible:big",
  TRIPMATE_MODEL_URL: "https://models.example/v1/",
  TRIPMATE_MODEL_API_KEY: "fleet-key",
  TRIPMATE_MODEL_CONTEXT_TOKENS: "32000",
  OPENAI_API_KEY: "openai-key",
};

it("means rules mode when no model is named", () => {
  expect(read({ TRIPMATE_MODEL: " ", OPENAI_API_KEY: "openai-key" })).toBeNull();
});

it("reads a name as people type it", () => {
  expect(read({ TRIPMATE_MODEL: " Ollama: qwen3:8b " })).toMatchObject({
    name: "ollama:qwen3:8b",
    url: "http://127.0.0.1:11434/v1",
    contextTokens: 4096,
  });
});

it.each([
  [{ TRIPMATE_MODEL: "gpt-6" }, "TRIPMATE_MODEL"],
  [{ TRIPMATE_MODEL: "ollama:" }, "TRIPMATE_MODEL"],
  [{ TRIPMATE_MODEL: "openai:gpt-6" }, "OPENAI_API_KEY"],
  [{ TRIPMATE_MODEL: "openai:gpt-6", OPENAI_API_KEY: "sk-a\nb" }, "OPENAI_API_KEY"],
  [{ TRIPMATE_MODEL: "anthropic:claude", OPENAI_API_KEY: "k" }, "ANTHROPIC_API_KEY"],
  [{ TRIPMATE_MODEL: "azure:trips", AZURE_OPENAI_API_KEY: "k" }, "AZURE_OPENAI_ENDPOINT"],
  [{ ...FLEET, TRIPMATE_MODEL_PARAMETERS: "top_p=1" }, "TRIPMATE_MODEL_PARAMETERS"],
  [{ ...FLEET, TRIPMATE_MODEL_PARAMETERS: '{"messages": []}' }, "TRIPMATE_MODEL_PARAMETERS"],
  [{ ...FLEET, TRIPMATE_MODEL_JSON: "yes" }, "TRIPMATE_MODEL_JSON"],
  [{ TRIPMATE_MODEL: "compatible:big" }, "TRIPMATE_MODEL_URL"],
  [
    { TRIPMATE_MODEL: "openai:x", OPENAI_API_KEY: "k", TRIPMATE_OFFLINE: "1" },
    "TRIPMATE_MODEL_URL",
  ],
  [{ ...FLEET, TRIPMATE_MODEL_URL: "localhost:11434" }, "TRIPMATE_MODEL_URL"],
  [{ ...FLEET, TRIPMATE_MODEL_URL: "not a url" }, "TRIPMATE_MODEL_URL"],
  [{ ...FLEET, TRIPMATE_MODEL_URL: "https://me:secret@a.example/v1" }, "TRIPMATE_MODEL_URL"],
  [{ ...FLEET, TRIPMATE_MODEL_CONTEXT_TOKENS: "4k" }, "TRIPMATE_MODEL_CONTEXT_TOKENS"],
  [{ ...FLEET, TRIPMATE_MODEL_TIMEOUT_SECONDS: "0" }, "TRIPMATE_MODEL_TIMEOUT_SECONDS"],
  [{ ...FLEET, TRIPMATE_MODEL_HOTEL_AGENT: "small" }, "TRIPMATE_MODEL_HOTEL_AGENT"],
])("refuses %j, naming %s", (env, variable) => {
  expect(() => read(env)).toThrow(new RegExp(`^${variable}: `));
});

it("gives an agent's model the fleet's server only when the provider is the same", () => {
  expect(read({ ...FLEET, TRIPMATE_MODEL_HOTEL_AGENT: "compatible:small" })).toMatchObject({
    model: "small",
    url: "https://models.example/v1",
    apiKey: "fleet-key",
    contextTokens: 32_000,
  });
  expect(read({ ...FLEET, TRIPMATE_MODEL_HOTEL_AGENT: "openai:gpt-6" })).toMatchObject({
    url: "https://api.openai.com/v1",
    apiKey: "openai-key",
  });
  expect(read({ ...FLEET, TRIPMATE_MODEL_FLIGHT_AGENT: "ollama:small" }).model).toBe("big");
});

it("sends no key to a server that it was not meant for", () => {
  const elsewhere = { ...FLEET, TRIPMATE_MODEL_HOTEL_AGENT_URL: "https://other.example/v1" };

  expect(read(elsewhere).apiKey).toBeNull();
  expect(read({ ...elsewhere, TRIPMATE_MODEL_HOTEL_AGENT_API_KEY: "own" }).apiKey).toBe("own");
  expect(read({ ...FLEET, TRIPMATE_MODEL_HOTEL_AGENT: "ollama:small" }).apiKey).toBeNull();
  expect(read({ ...FLEET, TRIPMATE_MODEL_API_KEY: "" }).apiKey).toBeNull();
});

it.each([
  ["anthropic", "ANTHROPIC_API_KEY", "https://api.anthropic.com/v1"],
  ["gemini", "GEMINI_API_KEY", "https://generativelanguage.googleapis.com/v1beta/openai"],
  ["gemini", "GOOGLE_API_KEY", "https://generativelanguage.googleapis.com/v1beta/openai"],
  ["openrouter", "OPENROUTER_API_KEY", "https://openrouter.ai/api/v1"],
  ["groq", "GROQ_API_KEY", "https://api.groq.com/openai/v1"],
  ["deepseek", "DEEPSEEK_API_KEY", "https://api.deepseek.com/v1"],
  ["mistral", "MISTRAL_API_KEY", "https://api.mistral.ai/v1"],
])("needs only a name for %s, and %s, which logs blank out", (provider, variable, url) => {
  const env = {
    TRIPMATE_MODEL: `${provider}:x`,
    OPENAI_API_KEY: "other",
    [variable]: "its-own-key",
  };
  expect(read(env)).toMatchObject({ url, apiKey: "its-own-key" });
  expect(createRedactor(env)("its-own-key")).toBe("[redacted]");
  expect(() => read({ ...env, TRIPMATE_OFFLINE: "1" })).toThrow(/^TRIPMATE_MODEL_URL: /);
});

it.each([
  "",
  "/",
  "/openai/v1/",
  "/openai/responses?api-version=2025-04-01-preview",
  "/openai/deployments/trips/chat/completions?api-version=2025-01-01-preview",
])("finds Azure's API from an endpoint that ends in %j", (ending) => {
  const origin = "https://acme.openai.azure.com";
  const { url, query } = read({
    TRIPMATE_MODEL: "azure:trips",
    AZURE_OPENAI_API_KEY: "k",
    AZURE_OPENAI_ENDPOINT: origin + ending,
  });
  expect([url, query]).toEqual([`${origin}/openai/v1`, {}]);
});

it("gives the fleet's parameters only to agents with the fleet's provider", () => {
  const env = { ...FLEET, TRIPMATE_MODEL_PARAMETERS: '{"top_k": 5}' };
  expect(read(env).parameters).toEqual({ top_k: 5 });
  expect(read({ ...env, TRIPMATE_MODEL_HOTEL_AGENT: "ollama:small" }).parameters).toEqual({});
});
