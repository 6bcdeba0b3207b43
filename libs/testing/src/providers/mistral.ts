// Mistral, with a model that sends its thinking and its text as parts.
import { piecesOf, type Written } from "../model-wire.ts";
import { completions } from "./completions.ts";
import { hasKey, PROVIDER_KEY, type Provider, type Received } from "./provider.ts";

const PARAMETERS = [
  ...["model", "messages", "stream", "tools", "tool_choice", "response_format"],
  ...["max_tokens", "temperature", "top_p", "random_seed", "stop", "reasoning_effort"],
];
const CALL_ID = /^[a-zA-Z0-9]{9}$/;

const error = (status: number, type: string, message: unknown) => ({
  status,
  body: { object: "error", message, type, param: null, code: null },
});

function* refusals(request: Received) {
  const { messages } = request.body;
  if (!hasKey(request)) yield { status: 401, body: { detail: "Unauthorized" } };
  for (const [name, input] of Object.entries(request.sent)) {
    if (PARAMETERS.includes(name)) continue;
    const msg = "Extra inputs are not permitted";
    const detail = [{ type: "extra_forbidden", loc: ["body", name], msg, input }];
    yield error(422, "invalid_request_error", { detail });
  }
  for (const [at, { role, tool_calls = [] }] of messages.entries()) {
    if (role === "user" && messages[at - 1]?.role === "tool") {
      yield error(400, "invalid_request_message_order", "Unexpected role 'user' after role 'tool'");
    }
    if (tool_calls.some(({ id }) => !CALL_ID.test(id))) {
      yield error(
        400,
        "invalid_function_call",
        "Tool call id must be a-z, A-Z, 0-9, with a length of 9.",
      );
    }
  }
}

const textPart = (text: string) => ({ type: "text", text });
const partsOf = ({ reasoning = "", content }: Written) => [
  { type: "thinking", thinking: [textPart(reasoning)] },
  ...piecesOf(content).map(textPart),
];

export const mistral: Provider = {
  basePath: "/v1",
  env: { TRIPMATE_MODEL: "mistral:mistral-small-latest", MISTRAL_API_KEY: PROVIDER_KEY },
  endpoints: {
    "/v1/chat/completions": completions(refusals, {
      message: (message) => ({ role: message.role, content: partsOf(message) }),
      deltas: (message) => [
        ...partsOf(message).map((part) => ({ content: [part] })),
        { content: "", tool_calls: message.tool_calls?.map((call, index) => ({ ...call, index })) },
      ],
      streamsUsageUnasked: true,
    }),
  },
};
