// Groq, where only the gpt-oss models take a schema, and JSON that was cut is an error.
import { sendJson } from "../model-wire.ts";
import { completions, limitIn } from "./completions.ts";
import { afterThinking, hasKey, openAiError, PROVIDER_KEY, type Provider } from "./provider.ts";
import { keywordIn, schemaIn } from "./schemas.ts";

const endpoint = completions(function* (request) {
  const { body } = request;
  if (!hasKey(request)) yield openAiError(401, { code: "invalid_api_key" });
  if (schemaIn(body) && !body.model.includes("gpt-oss")) {
    const message = "This model does not support response format `json_schema`.";
    yield openAiError(400, { message, param: "response_format" });
  }
  const bound = keywordIn(schemaIn(body), ["minItems", "maxItems"]);
  if (bound) {
    yield openAiError(400, {
      message: `invalid schema for response format: ${bound} is not supported`,
    });
  }
  if (body.messages.some((message) => "reasoning_content" in message)) {
    yield openAiError(400, { message: "property 'reasoning_content' is unsupported" });
  }
});

const CUT_OFF = openAiError(400, {
  code: "json_validate_failed",
  message: "Failed to generate JSON. Please adjust your prompt.",
  failed_generation: "max completion tokens reached before generating a valid document",
});

export const groq: Provider = {
  basePath: "/openai/v1",
  env: { TRIPMATE_MODEL: "groq:openai/gpt-oss-120b", GROQ_API_KEY: PROVIDER_KEY },
  endpoints: {
    "/openai/v1/chat/completions": {
      ...endpoint,
      answer(response, request, answer, id) {
        const isCut = afterThinking(answer, limitIn(request)).finishReason === "length";
        if (isCut && request.body.response_format) sendJson(response, CUT_OFF.status, CUT_OFF.body);
        else endpoint.answer(response, request, answer, id);
      },
    },
  },
};
