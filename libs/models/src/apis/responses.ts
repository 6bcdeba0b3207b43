// OpenAI's Responses API. Nothing is stored there, so reasoning travels encrypted with the thread.
import type { Dispatcher } from "undici";
import { z } from "zod";
import { FILTERED, type AssistantMessage, type ConversationMessage } from "../chat.ts";
import { Refusal } from "../refusal.ts";
import { characterCounter } from "../reply-size.ts";
import type { ModelSettings } from "../settings.ts";
import { keptIn, tokenCount, type Api, type ApiReply, type Draft } from "./api.ts";
import { openEndpoint } from "./openai-http.ts";

const Items = z.array(z.looseObject({ type: z.string() }));
const FunctionCall = z.object({ call_id: z.string(), name: z.string(), arguments: z.string() });
const Said = z.object({
  content: z.array(z.object({ text: z.string().optional(), refusal: z.string().optional() })),
});

const Response = z.object({
  model: z.string().nullish(),
  status: z.enum(["completed", "incomplete", "failed"]),
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: Items,
  usage: z
    .object({
      input_tokens: tokenCount,
      output_tokens: tokenCount,
      input_tokens_details: z.object({ cached_tokens: tokenCount }).nullish(),
    })
    .nullish(),
});

const Event = z.object({
  type: z.string(),
  delta: z.unknown().optional(),
  response: z.unknown().optional(),
});
const TEXT_EVENTS = ["response.output_text.delta", "response.refusal.delta"];
const LAST_EVENTS = ["response.completed", "response.incomplete", "response.failed"];

/** A kept reply goes back item by item, since reasoning must be followed by what it led to. */
function writeAssistant({ content, calls, handback }: AssistantMessage) {
  const kept = Items.safeParse(keptIn(handback)).data;
  const ownCalls = calls.map(({ id, ...call }) => ({
    type: "function_call",
    call_id: id,
    ...call,
  }));
  if (!kept) return [...(content ? [{ role: "assistant", content }] : []), ...ownCalls];

  return kept.flatMap((item) => {
    if (item.type !== "function_call") return item;
    const call = ownCalls.shift();
    return call ? { ...item, ...call } : [];
  });
}

function writeMessage(message: ConversationMessage): object[] {
  const { role, content } = message;
  if (role === "assistant") return writeAssistant(message);
  if (role !== "tool") return [{ role, content }];
  return [{ type: "function_call_output", call_id: message.callId, output: content }];
}

function writeFormat(format: NonNullable<Draft["format"]>) {
  if (format === "object") return { type: "json_object" };
  return { type: "json_schema", ...format, strict: true };
}

function readResponse(raw: unknown): ApiReply {
  const { model, status, error, incomplete_details, output, usage } = Response.parse(raw);
  if (status === "failed") throw new Refusal(undefined, { error });

  const itemsOf = (type: string) => output.filter((item) => item.type === type);
  const parts = itemsOf("message").flatMap((item) => Said.parse(item).content);
  const calls = itemsOf("function_call").map((item) => FunctionCall.parse(item));
  const filtered = incomplete_details?.reason === FILTERED;
  const cut = filtered ? FILTERED : "length";
  const whole = calls.length > 0 ? "tool_calls" : "stop";
  const outputTokens = usage?.output_tokens ?? 0;
  const kept = output.map((item) =>
    item.type === "function_call" ? { ...item, arguments: "" } : item,
  );
  return {
    text: parts.map((part) => part.text ?? part.refusal ?? "").join(""),
    calls: calls.map(({ call_id, ...call }) => ({ id: call_id, ...call })),
    reasoning:
      itemsOf("reasoning").length > 0 ? { content: kept, tokens: outputTokens } : undefined,
    refused: filtered || parts.some((part) => part.refusal),
    model: model ?? null,
    finishReason: status === "incomplete" ? cut : whole,
    inputTokens: usage?.input_tokens ?? 0,
    cachedInputTokens: usage?.input_tokens_details?.cached_tokens ?? 0,
    outputTokens,
  };
}

export function open(settings: ModelSettings, dispatcher: Dispatcher): Api {
  const post = openEndpoint("/responses", settings, dispatcher);
  return {
    write: ({ messages, tools, maxTokens, format, streams }) => ({
      input: messages.flatMap(writeMessage),
      // Here tools are strict unless told otherwise, which few MCP servers' schemas would pass.
      tools:
        tools.length > 0
          ? tools.map((tool) => ({ type: "function", ...tool, strict: false }))
          : null,
      max_output_tokens: maxTokens,
      text: format && { format: writeFormat(format) },
      stream: streams,
      store: false,
      include: streams ? ["reasoning.encrypted_content"] : null,
    }),
    async send(body, signal, onText) {
      const count = characterCounter();
      let text = "";
      for await (const raw of post(body, signal)) {
        const event = Event.safeParse(raw).data;
        if (!event) return readResponse(raw);
        if (event.type === "error") throw new Refusal(undefined, raw);
        if (LAST_EVENTS.includes(event.type)) return readResponse(event.response);
        count(event.delta);
        if (!TEXT_EVENTS.includes(event.type)) continue;
        text += z.string().parse(event.delta);
        onText(text);
      }
      throw new Error("The reply ended early");
    },
  };
}
