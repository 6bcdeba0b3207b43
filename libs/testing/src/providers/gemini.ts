// Gemini 3, through its endpoint for OpenAI's clients.
import { z } from "zod";
import type { Written } from "../model-wire.ts";
import { completions } from "./completions.ts";
import {
  hasKey,
  PROVIDER_KEY,
  repliesOfTurn,
  sign,
  type Provider,
  type Received,
} from "./provider.ts";
import { hasBareArray, keywordIn, toolsIn } from "./schemas.ts";

const Signed = z.object({
  extra_content: z.object({ google: z.object({ thought_signature: z.string() }) }),
});
const UNSIGNED = "skip_thought_signature_validator";
const UNKNOWN_KEYWORDS = ["$schema", "additionalProperties", "propertyNames", "examples"];

function* faultsIn(request: Received): Generator<string> {
  if (!hasKey(request)) yield "API key not valid. Please pass a valid API key.";
  for (const { parameters, at } of toolsIn(request.body)) {
    const place = `tools[0].function_declarations[${at}].parameters`;
    const keyword = keywordIn(parameters, UNKNOWN_KEYWORDS);
    if (keyword) yield `Invalid JSON payload received. Unknown name "${keyword}" at '${place}'.`;
    if (hasBareArray(parameters)) yield `* GenerateContentRequest.${place}.items: missing field.`;
  }
  for (const { tool_calls: [first] = [] } of repliesOfTurn(request.body)) {
    const signature = Signed.safeParse(first).data?.extra_content.google.thought_signature;
    if (!signature) yield "Function call is missing a thought_signature in functionCall parts.";
    if (signature !== UNSIGNED && signature !== sign(first?.function.name)) {
      yield "Corrupted thought signature.";
    }
  }
}

/** Calls come whole and unnumbered, and only the first is signed. */
function signed({ role, content, tool_calls }: Written) {
  const calls = tool_calls?.map((call, at) => {
    const extra_content = { google: { thought_signature: sign(call.function.name) } };
    return at === 0 ? { ...call, extra_content } : call;
  });
  return { role, content, tool_calls: calls };
}

export const gemini: Provider = {
  basePath: "/v1beta/openai",
  env: { TRIPMATE_MODEL: "gemini:gemini-3.5-flash", GEMINI_API_KEY: PROVIDER_KEY },
  endpoints: {
    "/v1beta/openai/chat/completions": completions(
      (request) =>
        [...faultsIn(request)].map((message) => ({
          status: 400,
          body: [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }],
        })),
      { message: signed, deltas: (message) => [signed(message)] },
    ),
  },
};
