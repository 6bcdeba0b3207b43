import { jsonIn, readSetting, setting, SettingError, type Env } from "@tripmate/platform";
import { z } from "zod";
import { addressOf, type Address } from "./address.ts";
import {
  dialectOf,
  JSON_MODES,
  PROVIDERS,
  type Dialect,
  type JsonMode,
  type Parameters,
  type Provider,
} from "./dialects.ts";

export interface ModelSettings extends Address {
  agent: string;
  /** "provider:model". */
  name: string;
  provider: Provider;
  model: string;
  dialect: Dialect;
  apiKey: string | null;
  contextTokens: number;
  timeoutMs: number;
  /** The operator's own choices, which are sent as given even if the server refuses them. */
  parameters: Parameters;
  json: JsonMode | null;
  /** Where each value came from, so that a failure can say what to change. */
  variables: { model: string; url: string; apiKey: string; parameters: string; json: string };
}

/** The fields of a request that make it what it is, so that nothing may change or drop them. */
export const ESSENTIAL = ["model", "messages", "input", "system", "stream", "tools"];

const FLEET = "TRIPMATE_MODEL";
const DEFAULT_TIMEOUT_SECONDS = 600;

const nameError = { error: `must be PROVIDER:NAME, with one of ${PROVIDERS.join(", ")}` };
const ModelName = z
  .string()
  .transform((text) => {
    // Ollama's names have a colon of their own, as in "ollama:qwen3:8b".
    const [provider = "", ...model] = text.split(":");
    return { provider: provider.trim().toLowerCase(), model: model.join(":").trim() };
  })
  .pipe(z.object({ provider: z.enum(PROVIDERS, nameError), model: z.string().min(1, nameError) }));

const objectError = { error: 'must be a JSON object, such as {"top_p": 0.9, "temperature": null}' };
const OwnParameters = z
  .string()
  .transform(jsonIn)
  .pipe(z.record(z.string(), z.unknown(), objectError))
  .refine((parameters) => !ESSENTIAL.some((name) => name in parameters), {
    error: `must not have any of ${ESSENTIAL.join(", ")}`,
  });
const OwnJsonMode = z
  .string()
  .toLowerCase()
  .pipe(z.enum(JSON_MODES, { error: `must be one of ${JSON_MODES.join(", ")}` }));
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
    parameters: readSetting(env, `${prefix}_PARAMETERS`, OwnParameters),
    json: readSetting(env, `${prefix}_JSON`, OwnJsonMode),
  };
}
type Level = ReturnType<typeof readLevel>;

/** A setting's value, and the variable that gave it. */
interface Found<Value> {
  value: Value;
  variable: string;
}

function findUrl(env: Env, server: Level, provider: Provider, dialect: Dialect): Found<string> {
  const variable = `${server.prefix}_URL`;
  if (server.url) return { value: server.url, variable };

  const { urlVariable, defaultUrl, keyVariables } = dialect;
  if (keyVariables.length > 0 && readSetting(env, "TRIPMATE_OFFLINE", setting.flag)) {
    throw new SettingError(variable, `must be set to use ${provider}: with TRIPMATE_OFFLINE`);
  }
  if (urlVariable) {
    const value = readSetting(env, urlVariable, BaseUrl);
    if (!value) throw new SettingError(urlVariable, `must be set to use ${provider}:`);
    return { value, variable: urlVariable };
  }
  if (!defaultUrl) throw new SettingError(variable, "must be the server's base URL, /v1 included");
  return { value: defaultUrl, variable };
}

function findKey(env: Env, keyed: Level, provider: Provider, dialect: Dialect) {
  const [usual] = dialect.keyVariables;
  if (keyed.apiKey !== undefined || usual === undefined) {
    return { value: keyed.apiKey ?? null, variable: `${keyed.prefix}_API_KEY` };
  }
  for (const variable of dialect.keyVariables) {
    const value = readSetting(env, variable, setting.apiKey);
    if (value) return { value, variable };
  }
  throw new SettingError(usual, `must be set to use ${provider}:`);
}

/**
 * An agent's own settings (TRIPMATE_MODEL_HOTEL_AGENT…) come before the fleet's. The fleet's apply
 * only to the fleet's provider, its timeout aside, and its key only to its own server.
 */
export function readModelSettings(env: Env, agent: string): ModelSettings | null {
  const fleet = readLevel(env, FLEET);
  const own = readLevel(env, `${FLEET}_${agent.toUpperCase()}`);
  const named = own.name ? own : fleet;
  if (!named.name) return null;

  const { provider, model } = named.name;
  const dialect = dialectOf(provider, model);
  const shared = provider === fleet.name?.provider ? fleet : own;
  const server = own.url !== undefined && own.url !== fleet.url ? own : shared;
  const key = findKey(env, own.apiKey === undefined ? server : own, provider, dialect);
  const url = findUrl(env, server, provider, dialect);
  const parameterised = own.parameters ? own : shared;
  const formatted = own.json ? own : shared;

  const timeoutSeconds = own.timeoutSeconds ?? fleet.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
  return {
    agent,
    name: `${provider}:${model}`,
    provider,
    model,
    dialect,
    ...addressOf(url.value, dialect),
    apiKey: key.value,
    contextTokens: own.contextTokens ?? shared.contextTokens ?? dialect.defaultContextTokens,
    timeoutMs: Math.ceil(timeoutSeconds * 1000),
    parameters: parameterised.parameters ?? {},
    json: formatted.json ?? null,
    variables: {
      model: named.prefix,
      url: url.variable,
      apiKey: key.variable,
      parameters: `${parameterised.prefix}_PARAMETERS`,
      json: `${formatted.prefix}_JSON`,
    },
  };
}
