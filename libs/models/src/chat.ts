import { jsonIn } from "@tripmate/platform";
import { z } from "zod";
import { tokensOf, Usage, type Metered } from "./completion.ts";

/** The code of the `Failure` of a chat that offered tools to a model which takes none. */
export const TOOLS_UNSUPPORTED = "model_tools_unsupported";

/** `arguments` is JSON text as the model wrote it, so it may be malformed. */
export interface ToolCall {
  id: string;
  name: string;
  arguments: string;
}

export interface ToolOffer {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export type ConversationMessage =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string; calls: ToolCall[] }
  | { role: "tool"; content: string; callId: string };

export interface ChatRequest {
  messages: ConversationMessage[];
  tools: ToolOffer[];
  maxTokens: number;
  /** Gets all of the reply's text so far, each time that it grows. It may include thinking. */
  onText: (text: string) => void;
}

export interface ChatReply extends Metered {
  text: string;
  calls: ToolCall[];
}

export function toWire(message: ConversationMessage) {
  const { role, content } = message;
  if (role === "tool") return { role, content, tool_call_id: message.callId };
  if (role !== "assistant") return { role, content };
  const tool_calls = message.calls.map(({ id, ...call }) => ({
    id,
    type: "function" as const,
    function: call,
  }));
  return { role, content, ...(tool_calls.length > 0 && { tool_calls }) };
}

const text = z.string().nullish();
const CallPiece = z.object({
  index: z.int().nullish(),
  id: text,
  function: z.object({ name: text, arguments: text }).nullish(),
});
const Delta = z.object({ content: text, refusal: text, tool_calls: z.array(CallPiece).nullish() });
const Chunk = z.object({
  model: text,
  choices: z.array(z.object({ finish_reason: text, delta: Delta.nullish() })).nullish(),
  usage: Usage.nullish(),
});

type CallPiece = z.infer<typeof CallPiece>;
type NumberedCall = ToolCall & { index: number };

/** Some servers number every call 0, and tell them apart by id or by sending each one whole. */
function startsAnother(open: ToolCall, { id, function: part }: CallPiece): boolean {
  if (!open.name || !part?.name) return false;
  if (id && id !== open.id) return true;
  return Boolean(part.arguments) && jsonIn(open.arguments) !== undefined;
}

function addPiece(calls: NumberedCall[], piece: CallPiece): void {
  const index = piece.index ?? 0;
  const atIndex = calls.filter((call) => call.index === index);
  let call = atIndex.findLast(({ id }) => id === piece.id) ?? atIndex.at(-1);
  if (!call || startsAnother(call, piece)) {
    call = { index, id: "", name: "", arguments: "" };
    calls.push(call);
  }
  call.id ||= piece.id ?? "";
  call.name ||= piece.function?.name ?? "";
  call.arguments += piece.function?.arguments ?? "";
}

/** Puts a streamed reply together. Throws if the stream ends before the reply does. */
export async function readChatStream(
  chunks: AsyncIterable<unknown>,
  onText: ChatRequest["onText"],
): Promise<ChatReply> {
  const calls: NumberedCall[] = [];
  let text = "";
  let model: string | null = null;
  let finishReason: string | null = null;
  let usage: z.infer<typeof Usage> | undefined;
  for await (const raw of chunks) {
    const chunk = Chunk.parse(raw);
    const { delta, finish_reason } = chunk.choices?.[0] ?? {};
    model = chunk.model ?? model;
    usage = chunk.usage ?? usage;
    finishReason = finish_reason ?? finishReason;
    for (const piece of delta?.tool_calls ?? []) addPiece(calls, piece);
    const more = delta?.content || delta?.refusal;
    if (!more) continue;
    text += more;
    onText(text);
  }
  if (finishReason === null) throw new Error("The stream ended early");
  return {
    text,
    calls: calls.map(({ index, ...call }) => call),
    model,
    finishReason,
    ...tokensOf(usage),
  };
}
