// OpenAI, and Azure with a deployment of the same model: one that cannot turn reasoning off.
import { deltasOf } from "../model-wire.ts";
import { completions } from "./completions.ts";
import { responses } from "./responses.ts";
import {
  hasKey,
  openAiError,
  PROVIDER_KEY,
  type Endpoint,
  type Provider,
  type Received,
} from "./provider.ts";

const unsupported = (param: string, message: string) =>
  openAiError(400, { param, message, code: "unsupported_parameter" });

function* completionsRefusals({ sent, body }: Received) {
  if ("max_tokens" in sent) {
    const advice = "Use 'max_completion_tokens' instead.";
    yield unsupported("max_tokens", `'max_tokens' is not supported with this model. ${advice}`);
  }
  if ((sent["temperature"] ?? 1) !== 1) {
    yield unsupported("temperature", "Only the default (1) value is supported.");
  }
  if (sent["reasoning_effort"] === "none") {
    yield unsupported("reasoning_effort", "'reasoning_effort' does not support 'none' here.");
  }
  if (body.tools) {
    const problem =
      "Function tools with reasoning_effort are not supported in /v1/chat/completions.";
    const message = `${problem} To use function tools, use /v1/responses.`;
    yield openAiError(400, { param: "reasoning_effort", message });
  }
}

function endpointsUnder(path: string, admit: Endpoint["refusals"]): Provider["endpoints"] {
  return {
    [`${path}/responses`]: responses(admit),
    [`${path}/chat/completions`]: completions(
      (request) => [...admit(request), ...completionsRefusals(request)],
      {
        message: ({ reasoning, ...message }) => message,
        deltas: (message) => deltasOf({ ...message, reasoning: undefined }),
      },
    ),
  };
}

export const openai: Provider = {
  basePath: "/v1",
  env: { TRIPMATE_MODEL: "openai:gpt-6-astra", OPENAI_API_KEY: PROVIDER_KEY },
  endpoints: endpointsUnder("/v1", function* (request) {
    if (!hasKey(request)) yield openAiError(401, { code: "invalid_api_key" });
  }),
};

/** Stands for all that Azure's content filter stops. */
const FILTERED_WORDS = /\bsmuggl/i;

function* azureRefusals(request: Received) {
  if (request.headers["api-key"] !== PROVIDER_KEY && !hasKey(request)) {
    yield { status: 401, body: { error: { code: "401", message: "Access denied." } } };
  }
  const version = new URLSearchParams(request.url.split("?")[1]).get("api-version");
  const isV1 = request.url.startsWith("/openai/v1/");
  if (isV1 && version !== null && !["v1", "preview"].includes(version)) {
    yield openAiError(400, { code: "BadRequest", message: "API version not supported" });
  }
  if (!isV1 && !/^\d{4}-\d\d-\d\d(-preview)?$/.test(version ?? "")) {
    yield { status: 404, body: { error: { code: "404", message: "Resource not found" } } };
  }
  if (FILTERED_WORDS.test(request.body.messages.at(-1)?.content ?? "")) {
    const innererror = { code: "ResponsibleAIPolicyViolation" };
    yield openAiError(400, { code: "content_filter", param: "prompt", type: null, innererror });
  }
}

export const azure: Provider = {
  basePath: "",
  urlVariable: "AZURE_OPENAI_ENDPOINT",
  env: { TRIPMATE_MODEL: "azure:trips", AZURE_OPENAI_API_KEY: PROVIDER_KEY },
  endpoints: {
    ...endpointsUnder("/openai/v1", azureRefusals),
    "/openai/deployments/trips/chat/completions": completions((request) => [
      ...azureRefusals(request),
      ...completionsRefusals(request),
    ]),
  },
};
