import { readModelSettings, type ModelSettings } from "@tripmate/models/settings";
import { Failure, type Env } from "@tripmate/platform";
import { failure, type Finding } from "./finding.ts";

/** Every agent that can be given a model of its own. */
export const MODEL_USERS = [
  "supervisor_agent",
  "flight_agent",
  "hotel_agent",
  "weather_agent",
  "itinerary_agent",
  "final_agent",
  "assistant",
];

/** Enough for a local server to load its weights. */
const LONGEST_WAIT_MS = 120_000;

function fixFor(code: string, { provider, model, variables }: ModelSettings): string {
  const isOllama = provider === "ollama";
  switch (code) {
    case "model_key_rejected":
      return `Set ${variables.apiKey} to a key that may use this model.`;
    case "model_quota_exhausted":
      return "Add credit, or raise the spending limit, at the provider.";
    case "model_rate_limited":
      return "Try again shortly. `tripmate queues limit` keeps a fleet under a provider's limit.";
    case "model_not_found":
      return isOllama ? `Run \`ollama pull ${model}\`.` : `Correct ${variables.model}.`;
    case "model_unreachable":
      return `Start ${isOllama ? "`ollama serve`" : "the server"}, or correct ${variables.url}.`;
    case "model_request_rejected":
      return "Use a model and a server that support replies to a JSON schema.";
    default:
      return `Read the server's own log, and check that ${variables.url} is its OpenAI-style API.`;
  }
}

async function checkModel(settings: ModelSettings, agents: string[]): Promise<Finding> {
  const name = `model ${settings.name}`;
  const { probeModel } = await import("@tripmate/models/probe");
  try {
    await probeModel({ ...settings, timeoutMs: Math.min(settings.timeoutMs, LONGEST_WAIT_MS) });
    const users = agents.length === MODEL_USERS.length ? "every agent" : agents.join(", ");
    return { name, status: "ok", detail: `answers, for ${users}` };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return failure(name, error, fixFor(error.code, settings));
  }
}

/** Makes one call for each distinct model, server and key. */
export async function checkModels(env: Env): Promise<Finding[]> {
  const distinct = new Map<string, { settings: ModelSettings; agents: string[] }>();
  for (const agent of MODEL_USERS) {
    const settings = readModelSettings(env, agent);
    if (!settings) continue;
    const identity = JSON.stringify([settings.name, settings.url, settings.apiKey]);
    const known = distinct.get(identity) ?? { settings, agents: [] };
    known.agents.push(agent);
    distinct.set(identity, known);
  }
  if (distinct.size === 0) {
    const detail = "TRIPMATE_MODEL is not set: plans are made by rules, and there is no assistant";
    return [{ name: "model", status: "off", detail }];
  }
  return Promise.all(
    [...distinct.values()].map(({ settings, agents }) => checkModel(settings, agents)),
  );
}
