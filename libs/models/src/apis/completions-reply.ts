// Reads a chat completion, whole or streamed.
import { z } from "zod";
import { FILTERED, type ChatRequest } from "../chat.ts";
import { characterCounter, checkCalls } from "../reply-size.ts";
import { estimateTokens } from "../tokens.ts";
import { tokenCount, type ApiReply } from "./api.ts";
import { addPiece, CallPiece, type StreamedCall } from "./call-pieces.ts";
import { DONE } from "./openai-http.ts";

const Fields = z.record(z.string(), z.unknown());
type Fields = z.infer<typeof Fields>;

/** What goes back with the message, and with each of its calls in turn. */
export const Kept = z.object({ message: Fields, calls: z.array(Fields) });

const text = z.string().nullish();
/** Mistral sends parts, with its thinking among them. */
const Parts = z
  .array(z.object({ type: text, text }))
  .transform((parts) => parts.map((part) => ((part.type ?? "text") === "text" && part.text) || ""))
  .transform((texts) => texts.join(""));
const Message = z.looseObject({
  content: z.union([text, Parts]),
  refusal: text,
  tool_calls: z.array(CallPiece).nullish(),
});
const Choice = z.object({
  finish_reason: text,
  delta: Message.nullish(),
  message: Message.nullish(),
});
const Usage = z.object({
  prompt_tokens: tokenCount,
  completion_tokens: tokenCount,
  total_tokens: tokenCount,
  prompt_tokens_details: z.object({ cached_tokens: tokenCount }).nullish(),
});
const Chunk = z.object({ model: text, choices: z.array(Choice).nullish(), usage: Usage.nullish() });

function tokensOf(usage: z.infer<typeof Usage> | undefined) {
  const { prompt_tokens = 0, completion_tokens = 0, total_tokens = 0 } = usage ?? {};
  return {
    inputTokens: prompt_tokens,
    cachedInputTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    // Gemini counts its thinking in the total alone.
    outputTokens: Math.max(completion_tokens, total_tokens - prompt_tokens),
  };
}

/** OpenRouter streams each block of reasoning in pieces, with its signature in the last. */
function addDetail(details: Fields[], piece: Fields): void {
  const open = details.at(-1);
  const field = ["text", "summary"].find((name) => typeof open?.[name] === "string");
  if (!open || !field || open["type"] !== piece["type"] || open["index"] !== piece["index"]) {
    details.push(piece);
    return;
  }
  const joined = [open[field], piece[field]].filter((part) => typeof part === "string").join("");
  const news = Object.entries(piece).filter(([, value]) => value);
  Object.assign(open, Object.fromEntries(news), { [field]: joined });
}

const Reasoning = z.union([z.string(), z.array(Fields)]);
type Reasonings = Record<string, z.infer<typeof Reasoning>>;

function addReasoning(kept: Reasonings, field: string, value: unknown): void {
  const piece = Reasoning.safeParse(value).data;
  if (!piece?.length) return;
  const before = kept[field];
  if (typeof piece === "string") {
    kept[field] = (typeof before === "string" ? before : "") + piece;
    return;
  }
  const details = Array.isArray(before) ? before : [];
  for (const detail of piece) addDetail(details, detail);
  kept[field] = details;
}

function reasoningOf(message: Reasonings, calls: StreamedCall[]): ApiReply["reasoning"] {
  const details = Object.values(message).filter((value) => typeof value !== "string");
  // A call keeps the server's id only where a signature is tied to it.
  const signedIds = details.flat().map((detail) => detail["id"]);
  const extras = calls.map(({ id, extras }) =>
    signedIds.includes(id) ? { ...extras, id } : extras,
  );
  if ([message, ...extras].every((fields) => Object.keys(fields).length === 0)) return undefined;
  const words = Object.values(message).find((value) => typeof value === "string");
  return { content: { message, calls: extras }, tokens: estimateTokens(words ?? "") };
}

/** Throws if the reply ends with neither a finish reason nor the end marker. */
export async function readCompletion(
  chunks: AsyncIterable<unknown>,
  reasoningFields: string[],
  onText: ChatRequest["onText"],
): Promise<ApiReply> {
  const calls: StreamedCall[] = [];
  const reasoning: Reasonings = {};
  const count = characterCounter();
  let text = "";
  let refused = false;
  let began = false;
  let done = false;
  let model: string | null = null;
  let finishReason: string | null = null;
  let usage: z.infer<typeof Usage> | undefined;

  for await (const raw of chunks) {
    done ||= raw === DONE;
    if (done) continue;
    const chunk = Chunk.parse(raw);
    const choice = chunk.choices?.[0];
    model = chunk.model || model;
    usage = chunk.usage ?? usage;
    finishReason = choice?.finish_reason || finishReason;
    const part = choice?.delta ?? (began ? null : choice?.message);
    if (!part) continue;

    began = true;
    refused ||= Boolean(part.refusal);
    count(part["reasoning_content"] ?? part["reasoning"]);
    for (const field of reasoningFields) addReasoning(reasoning, field, part[field]);
    for (const [at, piece] of (part.tool_calls ?? []).entries()) {
      addPiece(calls, choice?.delta ? piece : { ...piece, index: at });
      count(piece.function?.arguments);
      checkCalls(calls.length);
    }
    const more = part.content || part.refusal;
    if (!more) continue;
    count(more);
    text += more;
    onText(text);
  }
  const isWhole = finishReason === null ? began && done : finishReason !== "error";
  if (!isWhole) throw new Error("The reply ended early");

  return {
    text,
    calls: calls.map(({ index, extras, ...call }) => call),
    reasoning: reasoningOf(reasoning, calls),
    refused: refused || finishReason === FILTERED,
    model,
    finishReason: finishReason === "model_length" ? "length" : finishReason,
    ...tokensOf(usage),
  };
}
