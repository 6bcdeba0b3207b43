// DeepSeek in thinking mode, which is its default.
import { deltasOf, piecesOf } from "../model-wire.ts";
import { completions } from "./completions.ts";
import { hasKey, openAiError, PROVIDER_KEY, type Provider, type Received } from "./provider.ts";

function* refusals(request: Received) {
  const { response_format: format, messages } = request.body;
  const invalid = (message: string) => openAiError(400, { message, code: "invalid_request_error" });
  if (!hasKey(request)) yield openAiError(401, { type: "authentication_error" });
  if (format?.type === "json_schema") yield invalid("This response_format type is unavailable now");
  if (format && !messages.some(({ content }) => /json/i.test(content ?? ""))) {
    yield invalid("Prompt must contain the word 'json' to use 'response_format'.");
  }
  if (messages.some((message) => message.tool_calls && !("reasoning_content" in message))) {
    yield invalid("The `reasoning_content` in the thinking mode must be passed back to the API.");
  }
}

export const deepseek: Provider = {
  basePath: "/v1",
  env: { TRIPMATE_MODEL: "deepseek:deepseek-v4-flash", DEEPSEEK_API_KEY: PROVIDER_KEY },
  endpoints: {
    "/v1/chat/completions": completions(refusals, {
      message: ({ reasoning, ...message }) => ({ ...message, reasoning_content: reasoning }),
      deltas: (message) => [
        ...piecesOf(message.reasoning).map((reasoning_content) => ({ reasoning_content })),
        ...deltasOf({ ...message, reasoning: undefined }),
      ],
    }),
  },
};
