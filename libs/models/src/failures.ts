import { OpenAIClient } from "@langchain/openai";
import { Failure, type Remedy } from "@tripmate/platform";
import { z } from "zod";
import { TOOLS_UNSUPPORTED } from "./chat.ts";
import type { ModelSettings } from "./settings.ts";

const RETRY: Remedy = { kind: "retry" };
const GIVE_UP: Remedy = { kind: "give_up" };

const SHORTEST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 15 * 60_000;

const QUOTA_SPENT = /insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_exceeded/;
const CONTEXT_EXCEEDED = /context_length_exceeded|exceed_context_size|context (length|size|window)/;
const UNKNOWN_MODEL = /model_not_found/;
/** As Ollama, llama.cpp and vLLM say it. */
const TOOLS_REFUSED = /does not support tools|tools param requires|enable-auto-tool-choice/;

/** Only identifiers are repeated. A provider's prose may quote the prompt or the key. */
const Identifier = z
  .string()
  .regex(/^[a-z_.]{1,40}$/)
  .nullable()
  .catch(null);

const Refusal = z.object({
  status: z.int().optional(),
  headers: z.custom<Headers>().optional(),
  code: Identifier,
  type: Identifier,
  param: Identifier,
  message: z.string(),
});
type Refusal = z.infer<typeof Refusal>;

const Unreachable = z.object({ cause: z.object({ cause: z.object({ code: z.string() }) }) });

/** Null when the server named no wait, or none that can be read. */
export function retryAfterMs(headers: Headers | undefined, now: number): number | null {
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

function refusalFailure(refusal: Refusal, settings: ModelSettings): Failure {
  const { name, variables } = settings;
  const { status = 500, code, type, param } = refusal;
  const identifiers = [code ?? type, param].filter((word) => word && word !== settings.apiKey);
  const said = [`HTTP ${status}`, ...identifiers].join(", ");
  const clues = [code, type, refusal.message].join(" ");
  const failure = (failureCode: string, what: string, remedy: Remedy, advice = "") =>
    new Failure(failureCode, `The server of ${name} ${what} (${said}). ${advice}`.trim(), remedy);

  if (status === 402 || QUOTA_SPENT.test(clues)) {
    return failure("model_quota_exhausted", "says that the quota or credit is spent", GIVE_UP);
  }
  if (TOOLS_REFUSED.test(clues)) return failure(TOOLS_UNSUPPORTED, "takes no tools", GIVE_UP);
  if (status === 404 || UNKNOWN_MODEL.test(clues)) {
    const advice = `Check ${variables.model}, and that ${variables.url} includes /v1.`;
    return failure("model_not_found", "has no such model", GIVE_UP, advice);
  }
  if (status === 401 || status === 403) {
    return failure("model_key_rejected", "rejected the key", GIVE_UP, `Check ${variables.apiKey}.`);
  }
  if (status === 429 || status === 503) {
    const delayMs = retryAfterMs(refusal.headers, Date.now());
    if (delayMs !== null) return rateLimited(settings, delayMs);
    if (status === 429) return failure("model_rate_limited", "is limiting requests", RETRY);
  }
  if (CONTEXT_EXCEEDED.test(clues)) {
    const advice = "Set TRIPMATE_MODEL_CONTEXT_TOKENS to the context size that the server has.";
    return failure("model_context_exceeded", "found the prompt too long", GIVE_UP, advice);
  }
  if (status >= 500 || status === 408 || status === 409) {
    return failure("model_unavailable", "failed", RETRY);
  }
  return failure("model_request_rejected", "rejected the request", GIVE_UP);
}

/** The one policy for a failed call. The client's error is no `cause`: it may quote the prompt. */
export function failureFrom(error: unknown, settings: ModelSettings): Failure {
  const { name, variables } = settings;
  if (error instanceof OpenAIClient.APIConnectionError) {
    const code = Unreachable.safeParse(error).data?.cause.cause.code ?? "connection failed";
    const message = `The server of ${name} cannot be reached (${code}). Check ${variables.url}.`;
    return new Failure("model_unreachable", message, RETRY);
  }
  if (error instanceof OpenAIClient.APIError) return refusalFailure(Refusal.parse(error), settings);

  const message = `The server of ${name} sent no whole chat completion. Check ${variables.url}.`;
  return new Failure("model_unavailable", message, RETRY);
}
