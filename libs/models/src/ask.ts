import type { z } from "zod";
import { FILTERED, type ChatReply, type ModelRequest } from "./chat.ts";
import { ContentFiltered, UnreadableReply, type Question } from "./model.ts";
import { fitPrompt } from "./prompt.ts";
import { readReply } from "./reply.ts";
import type { ModelSettings } from "./settings.ts";
import { describeShape, strictSchema } from "./strict-schema.ts";
import { withoutThinking } from "./thinking.ts";

/** The share of the context that a reply may claim before the prompt has been fitted. */
const REPLY_SHARE = 0.45;
/** More room for a model that was still thinking when it reached the limit. */
const THINKING_TOKENS = 2_000;

/** A schema as the server is to enforce it, and as the model is to read it. */
interface Form {
  schema: Record<string, unknown>;
  order: string;
}

const forms = new WeakMap<z.ZodType, Form>();

function formOf(answer: z.ZodType): Form {
  const known = forms.get(answer);
  if (known) return known;
  const schema = strictSchema(answer);
  const order = `Reply with one JSON object of this shape, and nothing else:\n${describeShape(schema)}`;
  forms.set(answer, { schema, order });
  return { schema, order };
}

function allowanceAfter({ finishReason, text }: ChatReply, allowance: number): number {
  if (finishReason !== "length") return allowance;
  return allowance * 2 + (withoutThinking(text).trim() ? 0 : THINKING_TOKENS);
}

/** Asks one question, and once more if the reply cannot be read. */
export async function ask<Answer>(
  question: Question<Answer>,
  { dialect, contextTokens }: Pick<ModelSettings, "dialect" | "contextTokens">,
  complete: (request: ModelRequest) => Promise<ChatReply>,
): Promise<Answer> {
  const { schema, order } = formOf(question.schema);
  const format = { name: question.name, schema };
  const orders = [question.instructions, order];
  const replyTokens = Math.min(question.maxOutputTokens, Math.floor(contextTokens * REPLY_SHARE));
  const allowance = question.maxOutputTokens + dialect.reasoningTokens;

  function send(allOrders: string[], wantedTokens: number) {
    const { messages, tokens } = fitPrompt(question, allOrders, { contextTokens, replyTokens });
    const maxTokens = Math.min(wantedTokens, contextTokens - tokens);
    return complete({ messages, maxTokens, format, tools: [], onText: () => undefined });
  }

  const reply = await send(orders, allowance);
  const reading = readReply(reply, question.schema);
  if (reading.ok) return reading.answer;

  // The bad reply is not shown again: it takes room, and small models repeat what they see.
  const correction = `Your last reply could not be used (${reading.problem}). Be brief and exact.`;
  const secondReply = await send([...orders, correction], allowanceAfter(reply, allowance));
  const repaired = readReply(secondReply, question.schema);
  if (repaired.ok) return repaired.answer;
  if (secondReply.finishReason === FILTERED) throw new ContentFiltered(question.name);
  throw new UnreadableReply(question.name, repaired.problem);
}
