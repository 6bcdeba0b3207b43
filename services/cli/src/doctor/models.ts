import { readModelSettings, type ModelSettings } from "@tripmate/models/settings";
import { Failure, type Env } from "@tripmate/platform";
import { failure, type Finding } from "./finding.ts";

const ASSISTANT = "assistant";

/** Every built-in agent that can be given a model of its own. */
export const MODEL_USERS = [
  "supervisor_agent",
  "flight_agent",
  "hotel_agent",
  "weather_agent",
  "itinerary_agent",
  "final_agent",
  ASSISTANT,
];

/** Enough for a local server to load its weights. */
const LONGEST_WAIT_MS = 120_000;

const WITHOUT_TOOLS = {
  refused: "takes no tools, so the assistant cannot search, run code or read attachments",
  ignored: "did not call the tool that it was asked to",
};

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
      return `Change what is sent with ${variables.parameters} or ${variables.json}.`;
    case "unreadable_model_reply":
    case "empty_model_reply":
      return `Use a model that answers, or turn its thinking down with ${variables.parameters}.`;
    default:
      return `Read the server's own log, and check that ${variables.url} is the base URL of its API.`;
  }
}

async function checkModel(settings: ModelSettings, agents: string[]): Promise<Finding> {
  const name = `model ${settings.name}`;
  const { probeModel } = await import("@tripmate/models/probe");
  const timeoutMs = Math.min(settings.timeoutMs, LONGEST_WAIT_MS);
  const uses = {
    questions: agents.some((agent) => agent !== ASSISTANT),
    chat: agents.includes(ASSISTANT),
  };
  try {
    const { tools, changes } = await probeModel({ ...settings, timeoutMs }, uses);
    const users = MODEL_USERS.every((agent) => agents.includes(agent))
      ? "every agent"
      : agents.join(", ");
    const manner = changes.length > 0 ? `, when asked ${changes.join(" and ")}` : "";
    const detail = `answers, for ${users}${manner}`;
    if (tools === null || tools === "called") return { name, status: "ok", detail };
    const fix = "Set TRIPMATE_MODEL_ASSISTANT to a model that calls tools.";
    return { name, status: "warning", detail: `${detail}, but ${WITHOUT_TOOLS[tools]}`, fix };
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return failure(name, error, fixFor(error.code, settings));
  }
}

/** Tries each distinct model, server and key, with the kinds of call that its agents make. */
export async function checkModels(env: Env, users = MODEL_USERS): Promise<Finding[]> {
  const distinct = new Map<string, { settings: ModelSettings; agents: string[] }>();
  for (const agent of users) {
    const settings = readModelSettings(env, agent);
    if (!settings) continue;
    const { name, url, query, apiKey, parameters, json } = settings;
    const identity = JSON.stringify([name, url, query, apiKey, parameters, json]);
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
