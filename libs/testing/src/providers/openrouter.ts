// OpenRouter, in front of a model that signs its reasoning. A model named "…-no-tools" takes none.
import { isDeepStrictEqual } from "node:util";
import { deltasOf, piecesOf, type Written } from "../model-wire.ts";
import { completions } from "./completions.ts";
import {
  hasKey,
  PROVIDER_KEY,
  repliesOfTurn,
  sign,
  THOUGHT,
  type Provider,
  type Received,
} from "./provider.ts";
import { keywordIn, schemaIn } from "./schemas.ts";

const error = (code: number, message: string, metadata?: object) => ({
  status: code,
  body: { error: { code, message, metadata } },
});

const fromUpstream = (message: string) =>
  error(400, "Provider returned error", { raw: JSON.stringify({ error: { message } }) });

const TEXT = { type: "reasoning.text", index: 0 };
const encryptedFor = (id: string | undefined) => ({
  type: "reasoning.encrypted",
  id,
  data: sign(id),
});

function* refusals(request: Received) {
  const { body } = request;
  if (!hasKey(request)) yield error(401, "No auth credentials found");
  if (body.tools && body.model.endsWith("-no-tools")) {
    yield error(404, "No endpoints found that support tool use.");
  }
  const bound = keywordIn(schemaIn(body), ["maxItems", "minimum", "maximum"]);
  if (bound) yield fromUpstream(`output_config.format.schema: '${bound}' is not supported`);
  for (const { reasoning_details, tool_calls } of repliesOfTurn(body)) {
    const given = [
      { ...TEXT, text: THOUGHT, signature: sign(THOUGHT) },
      encryptedFor(tool_calls?.[0]?.id),
    ];
    if (isDeepStrictEqual(reasoning_details, given)) continue;
    yield fromUpstream("Function call is missing a thought_signature.");
  }
}

function* deltas(message: Written) {
  for (const text of piecesOf(message.reasoning)) {
    yield { reasoning: text, reasoning_details: [{ ...TEXT, text }] };
  }
  yield { reasoning_details: [{ ...TEXT, signature: sign(message.reasoning) }] };
  yield* deltasOf({ ...message, reasoning: undefined });
  if (message.tool_calls) yield { reasoning_details: [encryptedFor(message.tool_calls[0]?.id)] };
}

export const openrouter: Provider = {
  basePath: "/api/v1",
  env: { TRIPMATE_MODEL: "openrouter:anthropic/claude-sonnet-5", OPENROUTER_API_KEY: PROVIDER_KEY },
  endpoints: { "/api/v1/chat/completions": completions(refusals, { deltas }) },
};
