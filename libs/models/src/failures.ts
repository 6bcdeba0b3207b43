import { Failure, type Remedy } from "@tripmate/platform";
import { tooLargeIn } from "@tripmate/platform/byte-limit";
import type { ToolOffer } from "./chat.ts";
import { FORMATS } from "./manner.ts";
import { ToolRejected, TOOLS_UNSUPPORTED } from "./model.ts";
import { Refusal, Unreachable } from "./refusal.ts";
import { ESSENTIAL, type ModelSettings } from "./settings.ts";

const RETRY: Remedy = { kind: "retry" };
const GIVE_UP: Remedy = { kind: "give_up" };

const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15 * 60_000;

const QUOTA_SPENT =
  /insufficient_quota|credit.balance.(exhausted|is too low)|(usage|spend)_limit_exceeded/;
const CONTEXT_EXCEEDED =
  /context_length_exceeded|exceed_context_size|context (length|size|window)|prompt is too long|input token count/;
const UNKNOWN_MODEL =
  /model_not_found|invalid_model|model_decommissioned|not a valid model|Model Not Exist/;
/** Gemini says it with a 400. */
const KEY_REFUSED = /API key not valid|pass a valid API key|API key expired/;
/** As Ollama, llama.cpp, vLLM, OpenRouter, Groq, Gemini and Mistral say it. */
const TOOLS_REFUSED =
  /not support (tools|function calling)|tools param requires|enable-auto-tool-choice|that support tool use|calling`? is not (supported|enabled)|parameter: 'tools'/i;

/** What the refused request held. */
interface Asked {
  tools: ToolOffer[];
  /** The names of its parameters. */
  sent: string[];
}

/** Null when the server named no wait, or none that can be read. */
function retryAfterMs(headers: Headers | undefined, now: number): number | null {
  const milliseconds = headers?.get("retry-after-ms") || NaN;
  const secondsOrDate = headers?.get("retry-after") || "never";
  const readings = [
    Number(milliseconds),
    Number(secondsOrDate) * 1000,
    Date.parse(secondsOrDate) - now,
  ];
  const delay = readings.find(Number.isFinite);
  if (delay === undefined) return null;
  return Math.min(Math.max(Math.ceil(delay), SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
}

export function rateLimited({ name }: ModelSettings, delayMs: number): Failure {
  const message = `The server of ${name} asked for a pause of ${Math.ceil(delayMs / 1000)} s.`;
  return new Failure("model_rate_limited", message, { kind: "postpone", delayMs });
}

export function timedOut({ name, timeoutMs }: ModelSettings): Failure {
  const limit = `${timeoutMs / 1000} s (TRIPMATE_MODEL_TIMEOUT_SECONDS)`;
  return new Failure("model_timeout", `${name} did not answer within ${limit}.`, RETRY);
}

function refusalFailure(refusal: Refusal, asked: Asked, settings: ModelSettings): Failure {
  const { name, variables } = settings;
  const { status, code, param } = refusal;
  const identifiers = [code, param].filter((word) => word && word !== settings.apiKey);
  const said = [`HTTP ${status}`, ...identifiers].join(", ");
  const sentence = (what: string) => `The server of ${name} ${what} (${said}).`;
  const failure = (failureCode: string, what: string, remedy: Remedy, advice = "") =>
    new Failure(failureCode, `${sentence(what)} ${advice}`.trim(), remedy);

  if (status === 402 || refusal.says(QUOTA_SPENT)) {
    return failure("model_quota_exhausted", "says that the quota or credit is spent", GIVE_UP);
  }
  if (refusal.says(TOOLS_REFUSED)) return failure(TOOLS_UNSUPPORTED, "takes no tools", GIVE_UP);
  if (status === 404 || refusal.says(UNKNOWN_MODEL)) {
    const advice = `Check ${variables.model}, and that ${variables.url} is the API's base URL.`;
    return failure("model_not_found", "has no such model", GIVE_UP, advice);
  }
  if (status === 401 || status === 403 || refusal.says(KEY_REFUSED)) {
    return failure("model_key_rejected", "rejected the key", GIVE_UP, `Check ${variables.apiKey}.`);
  }
  if (status === 429 || status === 503 || status === 529) {
    const delayMs = retryAfterMs(refusal.headers, Date.now());
    if (delayMs !== null) return rateLimited(settings, delayMs);
    if (status === 429) return failure("model_rate_limited", "is limiting requests", RETRY);
  }
  if (refusal.says(CONTEXT_EXCEEDED)) {
    const advice = "Set TRIPMATE_MODEL_CONTEXT_TOKENS to the context size that the server has.";
    return failure("model_context_exceeded", "found the prompt too long", GIVE_UP, advice);
  }
  // Groq's 400 for a tool call that the model wrote badly, and may write well next time.
  if (status >= 500 || status === 408 || status === 409 || code === "tool_use_failed") {
    return failure("model_unavailable", "failed", RETRY);
  }

  const tool = refusal.toolAmong(asked.tools);
  if (tool) return new ToolRejected(tool, sentence(`rejected the definition of the tool ${tool}`));
  const parameter = refusal.parameterAmong(asked.sent.filter((each) => !ESSENTIAL.includes(each)));
  if (!parameter) return failure("model_request_rejected", "rejected the request", GIVE_UP);
  const advice = `Change it with ${FORMATS.includes(parameter) ? variables.json : variables.parameters}.`;
  return failure("model_request_rejected", `rejected the parameter ${parameter}`, GIVE_UP, advice);
}

/** The one policy for a failed call. The client's error is no `cause`: it may quote the prompt. */
export function failureFrom(error: unknown, asked: Asked, settings: ModelSettings): Failure {
  const { name, variables } = settings;
  if (error instanceof Unreachable) {
    const message = `The server of ${name} cannot be reached (${error.code}). Check ${variables.url}.`;
    return new Failure("model_unreachable", message, RETRY);
  }
  if (error instanceof Refusal) return refusalFailure(error, asked, settings);
  const tooLarge = tooLargeIn(error);
  if (tooLarge) {
    const message = `The server of ${name} sent ${tooLarge.message}, so the rest was not read.`;
    return new Failure("model_reply_too_large", message, GIVE_UP);
  }

  const message = `The server of ${name} sent no whole reply. Check ${variables.url}.`;
  return new Failure("model_unavailable", message, RETRY);
}
