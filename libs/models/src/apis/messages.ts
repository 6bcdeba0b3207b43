// Anthropic's Messages API.
import Anthropic, { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import { jsonIn } from "@tripmate/platform";
import type { Dispatcher } from "undici";
import { z } from "zod";
import { FILTERED, type AssistantMessage, type ConversationMessage } from "../chat.ts";
import { Refusal } from "../refusal.ts";
import { characterCounter } from "../reply-size.ts";
import type { ModelSettings } from "../settings.ts";
import {
  keptIn,
  sdkOptions,
  tokenCount,
  unreachable,
  type Api,
  type ApiReply,
  type Draft,
} from "./api.ts";

const Block = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.unknown() }),
]);
/** Blocks of other kinds come only with features that are not asked for. */
const Blocks = z
  .array(z.unknown())
  .transform((blocks) => blocks.flatMap((block) => Block.safeParse(block).data ?? []));

const Message = z.object({
  model: z.string(),
  stop_reason: z.string(),
  content: Blocks,
  usage: z.object({
    input_tokens: tokenCount,
    cache_read_input_tokens: tokenCount,
    cache_creation_input_tokens: tokenCount,
    output_tokens: tokenCount,
  }),
});

const FINISH_REASONS: Record<string, string> = {
  end_turn: "stop",
  tool_use: "tool_calls",
  max_tokens: "length",
  model_context_window_exceeded: "length",
  refusal: FILTERED,
};

/** A kept reply goes back block by block, since a signature covers all that came before it. */
function writeAssistant({ content, calls, handback }: AssistantMessage, ids: Map<string, string>) {
  const blocks = Blocks.safeParse(keptIn(handback)).data ?? [
    { type: "text" as const, text: content },
    ...calls.map(({ id }) => ({ type: "tool_use" as const, id })),
  ];
  const unwritten = [...calls];
  return blocks.flatMap((block): object[] => {
    if (block.type === "text") return block.text.trim() ? [block] : [];
    if (block.type !== "tool_use") return [block];
    const call = unwritten.shift();
    if (!call) return [];
    ids.set(call.id, block.id);
    return [{ ...block, name: call.name, input: jsonIn(call.arguments) ?? {} }];
  });
}

/** The results of one round go in one message of the user's. */
function writeMessages(messages: ConversationMessage[]) {
  const ids = new Map<string, string>();
  const blocksOf = (message: ConversationMessage): object[] => {
    const { role, content } = message;
    if (role === "assistant") return writeAssistant(message, ids);
    if (role !== "tool") return [{ type: "text", text: content }];
    return [{ type: "tool_result", tool_use_id: ids.get(message.callId), content }];
  };

  const written: { role: string; content: object[] }[] = [];
  for (const message of messages.filter(({ role }) => role !== "system")) {
    const role = message.role === "assistant" ? "assistant" : "user";
    const content = blocksOf(message);
    const last = written.at(-1);
    if (last?.role === role) last.content.push(...content);
    else if (content.length > 0) written.push({ role, content });
  }
  return written;
}

/** A history with calls needs their tools declared, even when no more may be called. */
function writeTools({ tools, messages }: Draft) {
  if (tools.length > 0) {
    return {
      tools: tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
    };
  }
  const calls = messages.flatMap((message) => (message.role === "assistant" ? message.calls : []));
  if (calls.length === 0) return {};
  const names = [...new Set(calls.map(({ name }) => name))];
  return {
    tools: names.map((name) => ({ name, input_schema: { type: "object" } })),
    tool_choice: { type: "none" },
  };
}

function readMessage(raw: unknown): ApiReply {
  const { model, stop_reason, content, usage } = Message.parse(raw);
  const finishReason = FINISH_REASONS[stop_reason] ?? stop_reason;
  // The SDK makes what it can of a call that was cut, which must not be run as if it were whole.
  const cutBlock = finishReason === "tool_calls" ? undefined : content.at(-1);
  const calls = content
    .filter((block) => block.type === "tool_use")
    .map((block) => {
      const json = JSON.stringify(block.input);
      return { id: block.id, name: block.name, arguments: block === cutBlock ? "{" : json };
    });
  const thought = content.some(({ type }) => type.endsWith("thinking"));
  const kept = content.map((block) =>
    block.type === "tool_use" ? { ...block, input: {} } : block,
  );
  return {
    text: content.map((block) => (block.type === "text" ? block.text : "")).join(""),
    calls,
    reasoning: thought ? { content: kept, tokens: usage.output_tokens } : undefined,
    refused: finishReason === FILTERED,
    model,
    finishReason,
    inputTokens:
      usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens,
    cachedInputTokens: usage.cache_read_input_tokens,
    outputTokens: usage.output_tokens,
  };
}

function explain(error: unknown): never {
  if (error instanceof APIConnectionError) throw unreachable(error);
  if (!(error instanceof APIError)) throw error;
  const { status, error: body, headers } = error as APIError;
  throw new Refusal(status, body, headers);
}

export function open(settings: ModelSettings, dispatcher: Dispatcher): Api {
  const client = new Anthropic({
    ...sdkOptions(settings, dispatcher),
    baseURL: settings.url.replace(/\/v1$/, ""),
    // Each call has a span of ours, which holds no text whatever the environment says.
    openTelemetry: false,
    streamIdleTimeout: settings.timeoutMs + 1000,
  });
  return {
    write: (draft) => ({
      system: draft.messages.find(({ role }) => role === "system")?.content,
      messages: writeMessages(draft.messages),
      ...writeTools(draft),
      max_tokens: draft.maxTokens,
      output_config:
        draft.format && draft.format !== "object"
          ? { format: { type: "json_schema", schema: draft.format.schema } }
          : null,
    }),
    async send(body, signal, onText) {
      const count = characterCounter();
      let text = "";
      const stream = client.messages
        .stream(body as unknown as Anthropic.MessageStreamParams, { signal })
        .on("streamEvent", (event) => {
          if (event.type !== "content_block_delta") return;
          const { type, ...pieces } = event.delta;
          Object.values(pieces).forEach(count);
        })
        .on("text", (more) => onText((text += more)));
      return readMessage(await stream.finalMessage().catch(explain));
    },
  };
}
