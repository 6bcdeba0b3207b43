import { readSetting, setting, SettingError, type Env } from "@tripmate/platform";
import { z } from "zod";
import { DIALECTS, PROVIDERS, type Provider } from "./dialects.ts";

export interface ModelSettings {
  agent: string;
  /** "provider:model". */
  name: string;
  provider: Provider;
  model: string;
  url: string;
  apiKey: string | null;
  contextTokens: number;
  timeoutMs: number;
  /** Where each value came from, so that a failure can say what to change. */
  variables: { model: string; url: string; apiKey: string };
}

const FLEET = "TRIPMATE_MODEL";
const DEFAULT_TIMEOUT_SECONDS = 600;

const nameError = { error: "must be openai:NAME, ollama:NAME or compatible:NAME" };
const ModelName = z
  .string()
  .transform((text) => {
    // Ollama's names have a colon of their own, as in "ollama:qwen3:8b".
    const [provider = "", ...model] = text.split(":");
    return { provider: provider.trim().toLowerCase(), model: model.join(":").trim() };
  })
  .pipe(z.object({ provider: z.enum(PROVIDERS, nameError), model: z.string().min(1, nameError) }));

const BaseUrl = setting.httpUrl.refine((url) => !/^\w+:\/\/[^/]*@/.test(url), {
  error: "must not hold a password: give the key in its own setting",
});
const Seconds = setting.positiveNumber.max(86_400, { error: "must be at most 86400" });

function readLevel(env: Env, prefix: string) {
  return {
    prefix,
    name: readSetting(env, prefix, ModelName),
    url: readSetting(env, `${prefix}_URL`, BaseUrl),
    apiKey: readSetting(env, `${prefix}_API_KEY`, setting.apiKey),
    contextTokens: readSetting(
      env,
      `${prefix}_CONTEXT_TOKENS`,
      setting.wholeNumber(2_048, 10_000_000),
    ),
    timeoutSeconds: readSetting(env, `${prefix}_TIMEOUT_SECONDS`, Seconds),
  };
}

function defaultUrl(env: Env, provider: Provider, variable: string): string {
  const url = DIALECTS[provider].defaultUrl;
  if (!url) throw new SettingError(variable, "must be the server's base URL, /v1 included");
  if (provider === "openai" && readSetting(env, "TRIPMATE_OFFLINE", setting.flag)) {
    throw new SettingError(variable, "must be set to use an openai: model with TRIPMATE_OFFLINE");
  }
  return url;
}

/**
 * An agent's own settings (TRIPMATE_MODEL_HOTEL_AGENT…) come before the fleet's. The fleet's URL
 * and context size apply only to the fleet's provider, and its key only to its own server.
 */
export function readModelSettings(env: Env, agent: string): ModelSettings | null {
  const fleet = readLevel(env, FLEET);
  const own = readLevel(env, `${FLEET}_${agent.toUpperCase()}`);
  const named = own.name ? own : fleet;
  if (!named.name) return null;

  const { provider, model } = named.name;
  const shared = provider === fleet.name?.provider ? fleet : own;
  const server = own.url !== undefined && own.url !== fleet.url ? own : shared;

  const keyed = own.apiKey === undefined ? server : own;
  const usesOpenAiKey = provider === "openai" && keyed.apiKey === undefined;
  const apiKey = usesOpenAiKey ? readSetting(env, "OPENAI_API_KEY", setting.apiKey) : keyed.apiKey;
  if (provider === "openai" && apiKey === undefined) {
    throw new SettingError("OPENAI_API_KEY", `must be set, since ${named.prefix} names OpenAI`);
  }

  const variables = {
    model: named.prefix,
    url: `${server.prefix}_URL`,
    apiKey: usesOpenAiKey ? "OPENAI_API_KEY" : `${keyed.prefix}_API_KEY`,
  };
  const timeoutSeconds = own.timeoutSeconds ?? fleet.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  return {
    agent,
    name: `${provider}:${model}`,
    provider,
    model,
    url: server.url ?? defaultUrl(env, provider, variables.url),
    apiKey: apiKey ?? null,
    contextTokens:
      own.contextTokens ?? shared.contextTokens ?? DIALECTS[provider].defaultContextTokens,
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
    variables,
  };
}
