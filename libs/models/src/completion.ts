import { z } from "zod";

export interface ChatMessage {
  role: "system" | "user";
  content: string;
}

export interface CompletionRequest {
  messages: ChatMessage[];
  maxTokens: number;
  format: { name: string; schema: Record<string, unknown> };
}

/** What every kind of call reports about itself, for the usage record and the span. */
export interface Metered {
  model: string | null;
  finishReason: string | null;
  inputTokens: number;
  cachedInputTokens: number;
  outputTokens: number;
}

export interface Completion extends Metered {
  text: string;
  refused: boolean;
}

const tokens = z.int().nonnegative().catch(0);
export const Usage = z.object({
  prompt_tokens: tokens,
  completion_tokens: tokens,
  prompt_tokens_details: z.object({ cached_tokens: tokens }).nullish(),
});

export function tokensOf(usage: z.infer<typeof Usage> | null | undefined) {
  return {
    inputTokens: usage?.prompt_tokens ?? 0,
    cachedInputTokens: usage?.prompt_tokens_details?.cached_tokens ?? 0,
    outputTokens: usage?.completion_tokens ?? 0,
  };
}

const Choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
});

/** A server's reply. Reasoning sent in fields of its own is dropped here. */
export const CompletionBody = z
  .object({
    model: z.string().nullish(),
    choices: z.tuple([Choice], z.unknown()),
    usage: Usage.nullish(),
  })
  .transform(({ model, choices: [{ message, finish_reason }], usage }): Completion => ({
    text: message.content ?? "",
    refused: Boolean(message.refusal) || finish_reason === "content_filter",
    model: model ?? null,
    finishReason: finish_reason ?? null,
    ...tokensOf(usage),
  }));
