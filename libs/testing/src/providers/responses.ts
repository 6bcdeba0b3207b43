// OpenAI's Responses API, with nothing stored.
import { z } from "zod";
import { faultIn } from "../model-rules.ts";
import {
  ChatRequest,
  messageOf,
  piecesOf,
  sendEvents,
  sendJson,
  usageOf,
  type Answer,
} from "../model-wire.ts";
import { afterThinking, openAiError, sign, type Endpoint, type Received } from "./provider.ts";
import { hasBareArray, isUnionAtRoot } from "./schemas.ts";

const Item = z.looseObject({
  type: z.string().default("message"),
  id: z.string().optional(),
  role: z.string().optional(),
  content: z.union([z.string(), z.array(z.object({ text: z.string() }))]).optional(),
});
type Item = z.infer<typeof Item>;

const Request = z.looseObject({
  model: z.string(),
  input: z.array(Item),
  stream: z.boolean().optional(),
  include: z.array(z.string()).default([]),
  tools: z
    .array(
      z.looseObject({ type: z.literal("function"), name: z.string(), parameters: z.unknown() }),
    )
    .optional(),
  text: z.object({ format: z.looseObject({ type: z.string() }) }).optional(),
});
const OTHER_PARAMETERS = ["max_output_tokens", "store", "reasoning", "instructions", "tool_choice"];

function messagesOf(items: Item[]) {
  const messages: { role: unknown; tool_calls?: object[]; [field: string]: unknown }[] = [];
  for (const { type, role, content, call_id, name, arguments: given, output } of items) {
    if (type === "message") {
      const text = Array.isArray(content) ? content.map((part) => part.text).join("") : content;
      messages.push({ role, content: text });
    } else if (type === "function_call_output") {
      messages.push({ role: "tool", tool_call_id: call_id, content: output });
    } else if (type === "function_call") {
      const last = messages.at(-1);
      const call = { id: call_id, function: { name, arguments: given } };
      if (last?.role === "assistant") (last.tool_calls ??= []).push(call);
      else messages.push({ role: "assistant", tool_calls: [call] });
    }
  }
  return messages;
}

function read(sent: Received["sent"]): ChatRequest {
  const { model, input, stream, tools, text } = Request.parse(sent);
  const format = text?.format;
  return ChatRequest.parse({
    model,
    stream,
    messages: messagesOf(input),
    tools: tools?.map((tool) => ({ function: tool })),
    response_format: format && { type: format.type, json_schema: format["schema"] && format },
  });
}

function* refusals({ sent, body }: Received) {
  const { input, tools = [] } = Request.parse(sent);
  for (const param of Object.keys(sent)) {
    if (param in Request.shape || OTHER_PARAMETERS.includes(param)) continue;
    yield openAiError(400, { param, code: "unknown_parameter", message: "Unknown parameter." });
  }
  for (const [at, { name, parameters }] of tools.entries()) {
    if (!hasBareArray(parameters) && !isUnionAtRoot(parameters)) continue;
    const message = `Invalid schema for function '${name}'.`;
    const param = `tools[${at}].parameters`;
    yield openAiError(400, { param, message, code: "invalid_function_parameters" });
  }
  for (const [at, { type, id, encrypted_content }] of input.entries()) {
    const before = input.slice(0, at).map((item) => item.id);
    if (type === "function_call" && id && !before.includes(id.replace(/^fc_(\d+).*/, "rs_$1"))) {
      yield openAiError(400, { message: `Item '${id}' lacks its required 'reasoning' item.` });
    }
    if (type !== "reasoning") continue;
    if (encrypted_content !== sign(id)) {
      yield openAiError(400, { code: "invalid_encrypted_content" });
    }
    if (!input[at + 1]?.id) {
      const message = `Item of type 'reasoning' was provided without its required following item.`;
      yield openAiError(400, { message });
    }
  }
  const message = faultIn(body);
  if (message) yield openAiError(400, { message });
}

function outputOf(answer: Answer, id: string, encrypts: boolean): object[] {
  const { content, refusal, tool_calls = [] } = messageOf(answer, id);
  const part = refusal ? { type: "refusal", refusal } : { type: "output_text", text: content };
  const said = { type: "message", id: `msg_${id}`, role: "assistant", content: [part] };
  const encrypted_content = encrypts ? sign(`rs_${id}`) : null;
  return [
    { type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content },
    ...(content || refusal ? [said] : []),
    ...tool_calls.map((call, at) => ({
      type: "function_call",
      id: `fc_${id}_${at}`,
      call_id: call.id,
      ...call.function,
    })),
  ];
}

export function responses(admit: Endpoint["refusals"]): Endpoint {
  return {
    read,
    refusals: (request) => [...admit(request), ...refusals(request)],
    answer(response, { sent, body }, wanted, id) {
      const answer = afterThinking(wanted, sent["max_output_tokens"]);
      const { input, output } = usageOf(body, answer);
      const reason = answer.finishReason?.replace("length", "max_output_tokens");
      const encrypts = Request.parse(sent).include.includes("reasoning.encrypted_content");
      const whole = {
        id: `resp_${id}`,
        object: "response",
        model: body.model,
        status: reason ? "incomplete" : "completed",
        error: null,
        incomplete_details: reason ? { reason } : null,
        output: outputOf(answer, id, encrypts),
        usage: { input_tokens: input, output_tokens: output, total_tokens: input + output },
      };
      if (!body.stream) {
        sendJson(response, 200, whole);
        return;
      }
      const pieces = piecesOf(messageOf(answer, id).content);
      sendEvents(response, [
        { type: "response.created", response: { ...whole, status: "in_progress", output: [] } },
        ...pieces.map((delta) => ({ type: "response.output_text.delta", delta })),
        ...whole.output.map((item) => ({ type: "response.output_item.done", item })),
        { type: `response.${whole.status}`, response: whole },
      ]);
    },
  };
}
