// Anthropic's Messages API, with a model that ties its thinking to all that came before it.
import { z } from "zod";
import { faultIn, strictModeFaults } from "../model-rules.ts";
import {
  ChatRequest,
  messageOf,
  piecesOf,
  sendEvents,
  usageOf,
  type Answer,
} from "../model-wire.ts";
import { completions } from "./completions.ts";
import {
  afterThinking,
  hasKey,
  openAiError,
  PROVIDER_KEY,
  sign,
  type Endpoint,
  type Provider,
  type Received,
} from "./provider.ts";
import { isUnionAtRoot, keywordIn, schemaIn } from "./schemas.ts";

const Block = z.looseObject({ type: z.string(), text: z.string().optional() });
const Request = z.looseObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  stream: z.literal(true),
  system: z.string().optional(),
  messages: z.array(z.object({ role: z.enum(["user", "assistant"]), content: z.array(Block) })),
  tools: z.array(z.looseObject({ name: z.string(), input_schema: z.looseObject({}) })).optional(),
  tool_choice: z.unknown().optional(),
  output_config: z
    .looseObject({
      format: z.strictObject({ type: z.literal("json_schema"), schema: z.unknown() }).optional(),
    })
    .optional(),
});
type Request = z.infer<typeof Request>;

const BOUNDS = ["maxItems", "minLength", "maxLength", "minimum", "maximum", "multipleOf"];
const DEPRECATED = "`temperature` is deprecated for this model.";

function messagesOf({ role, content }: Request["messages"][number]): object[] {
  const ofType = (type: string) => content.filter((block) => block.type === type);
  const texts = ofType("text").map(({ text }) => text);
  const tool_calls = ofType("tool_use").map(({ id, name, input }) => ({
    id,
    function: { name, arguments: JSON.stringify(input) },
  }));
  if (role === "assistant") return [{ role, content: texts.join(""), tool_calls }];
  return [
    ...ofType("tool_result").map((block) => ({
      role: "tool",
      tool_call_id: block["tool_use_id"],
      content: block["content"],
    })),
    ...texts.map((text) => ({ role, content: text })),
  ];
}

function read(sent: Received["sent"]): ChatRequest {
  const { model, system, messages, tools, tool_choice } = Request.parse(sent);
  const offered = tool_choice === undefined ? tools : undefined;
  return ChatRequest.parse({
    model,
    messages: [{ role: "system", content: system }, ...messages.flatMap(messagesOf)],
    tools: offered?.map(({ name, input_schema }) => ({
      function: { name, parameters: input_schema },
    })),
  });
}

function signatureAt({ system, tools, messages }: Request, at: number, thinking: unknown) {
  return sign(system, tools, messages.slice(0, at), thinking);
}

function* faultsIn({ sent, body }: Received): Generator<string | undefined> {
  const request = Request.parse(sent);
  if ("temperature" in sent) yield DEPRECATED;
  const unknown = Object.keys(sent).find((name) => !(name in Request.shape));
  if (unknown) yield `${unknown}: Extra inputs are not permitted`;

  const schema = request.output_config?.format?.schema;
  const bound = keywordIn(schema, BOUNDS);
  if (bound) yield `output_config.format.schema: property '${bound}' is not supported`;
  if (schema) yield* strictModeFaults(schema, "output_config.format.schema");
  for (const [at, { input_schema }] of (request.tools ?? []).entries()) {
    if (input_schema["type"] === "object" && !isUnionAtRoot(input_schema)) continue;
    yield `tools.${at}.custom.input_schema: does not support oneOf, allOf, or anyOf at the top level`;
  }

  for (const [at, { content }] of request.messages.entries()) {
    for (const { type, text, thinking, signature } of content) {
      if (type === "text" && !text?.trim()) yield "messages: text content blocks must be non-empty";
      if (type === "tool_use" && !request.tools) yield "tools: must be defined for tool_use blocks";
      if (type === "thinking" && signature !== signatureAt(request, at, thinking)) {
        const problem = "The block is bound to a different conversation.";
        yield `messages.${at}.content.0: Invalid \`signature\` in \`thinking\` block. ${problem}`;
      }
    }
  }
  yield faultIn(body);
}

/** Each block, as it opens and as it is filled. */
function* blocksOf(request: Request, answer: Answer, id: string): Generator<[object, object[]]> {
  const { reasoning, content, tool_calls = [] } = messageOf(answer, id);
  const signature = signatureAt(request, request.messages.length, reasoning);
  const thoughts = piecesOf(reasoning).map((thinking) => ({ type: "thinking_delta", thinking }));
  yield [
    { type: "thinking", thinking: "", signature: "" },
    [...thoughts, { type: "signature_delta", signature }],
  ];
  if (content) {
    const pieces = piecesOf(content).map((text) => ({ type: "text_delta", text }));
    yield [{ type: "text", text: "" }, pieces];
  }
  for (const [at, { function: call }] of tool_calls.entries()) {
    const pieces = piecesOf(call.arguments);
    yield [
      { type: "tool_use", id: `toolu_${id}_${at}`, name: call.name, input: {} },
      pieces.map((partial_json) => ({ type: "input_json_delta", partial_json })),
    ];
  }
}

function stopReasonOf({ finishReason, refusal, toolCalls }: Answer): string {
  if (refusal || finishReason === "content_filter") return "refusal";
  if (finishReason === "length") return "max_tokens";
  return toolCalls ? "tool_use" : "end_turn";
}

const error = (status: number, type: string, message: string) => ({
  status,
  body: { type: "error", error: { type, message } },
});

const messages: Endpoint = {
  read,
  *refusals(request) {
    const { "x-api-key": key, "anthropic-version": version } = request.headers;
    if (key !== PROVIDER_KEY && !hasKey(request)) {
      yield error(401, "authentication_error", "invalid API key");
    }
    if (!version) yield error(400, "invalid_request_error", "anthropic-version is required");
    for (const fault of faultsIn(request)) {
      if (fault) yield error(400, "invalid_request_error", fault);
    }
  },
  answer(response, { sent, body }, wanted, id) {
    const request = Request.parse(sent);
    const answer = afterThinking(wanted, request.max_tokens);
    const { input, output } = usageOf(body, answer);
    const opening = { id: `msg_${id}`, type: "message", role: "assistant", model: body.model };
    const usage = { input_tokens: input, output_tokens: 1 };
    sendEvents(response, [
      { type: "message_start", message: { ...opening, content: [], stop_reason: null, usage } },
      ...[...blocksOf(request, answer, id)].flatMap(([content_block, deltas], index) => [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
      {
        type: "message_delta",
        delta: { stop_reason: stopReasonOf(answer) },
        usage: { output_tokens: output },
      },
      { type: "message_stop" },
    ]);
  },
};

/** Its layer for OpenAI's clients, which `compatible:` reaches. */
const openAiLayer = completions(function* (request) {
  const { sent, body } = request;
  if (!hasKey(request)) yield openAiError(401);
  if ("temperature" in sent) yield openAiError(400, { message: DEPRECATED });
  const bound = keywordIn(schemaIn(body), BOUNDS);
  if (bound) {
    const message = `response_format.json_schema.schema: property '${bound}' is not supported`;
    yield openAiError(400, { message });
  }
});

export const anthropic: Provider = {
  basePath: "/v1",
  env: { TRIPMATE_MODEL: "anthropic:claude-opus-5-5", ANTHROPIC_API_KEY: PROVIDER_KEY },
  endpoints: { "/v1/messages": messages, "/v1/chat/completions": openAiLayer },
};
