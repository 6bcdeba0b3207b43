// OpenAI's chat completions, which most providers speak.
import type { Dispatcher } from "undici";
import type { AssistantMessage, ConversationMessage } from "../chat.ts";
import type { Dialect } from "../dialects.ts";
import type { ModelSettings } from "../settings.ts";
import { keptIn, type Api, type Draft } from "./api.ts";
import { Kept, readCompletion } from "./completions-reply.ts";
import { openEndpoint } from "./openai-http.ts";

function writeAssistant({ content, calls, handback }: AssistantMessage, dialect: Dialect) {
  const kept = Kept.safeParse(keptIn(handback)).data;
  const blank = dialect.blankReasoning;
  const tool_calls = calls.map(({ id, ...call }, at) => ({
    id,
    type: "function",
    function: call,
    ...(kept ? kept.calls[at] : blank?.call),
  }));
  return {
    role: "assistant",
    content,
    ...blank?.message,
    ...kept?.message,
    tool_calls: tool_calls.length > 0 ? tool_calls : undefined,
  };
}

function writeMessages(messages: ConversationMessage[], dialect: Dialect) {
  const sentIds = new Map<string, string | undefined>();
  return messages.map((message) => {
    const { role, content } = message;
    if (role === "tool") return { role, content, tool_call_id: sentIds.get(message.callId) };
    if (role !== "assistant") return { role, content };
    const written = writeAssistant(message, dialect);
    message.calls.forEach(({ id }, at) => sentIds.set(id, written.tool_calls?.[at]?.id));
    return written;
  });
}

function writeFormat(format: Draft["format"]) {
  if (format === "object") return { type: "json_object" };
  return format && { type: "json_schema", json_schema: { ...format, strict: true } };
}

export function open(settings: ModelSettings, dispatcher: Dispatcher): Api {
  const { dialect } = settings;
  const post = openEndpoint("/chat/completions", settings, dispatcher);
  return {
    write: ({ messages, tools, maxTokens, limit, format, streams }) => ({
      messages: writeMessages(messages, dialect),
      tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : null,
      [limit]: maxTokens,
      response_format: writeFormat(format),
      stream: streams,
      stream_options: streams ? { include_usage: true } : null,
    }),
    send: (body, signal, onText) =>
      readCompletion(post(body, signal), dialect.reasoningFields ?? [], onText),
  };
}
