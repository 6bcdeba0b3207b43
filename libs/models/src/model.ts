import { Failure } from "@tripmate/platform";
import type { z } from "zod";
import type { ChatReply, ChatRequest } from "./chat.ts";

/** One question with a structured answer. */
export interface Question<Answer> {
  /** Names the schema on the wire, such as "guard". */
  name: string;
  /** Our own words only. Text from users and tools goes in `data` or `evidence`. */
  instructions: string;
  /** Always sent, as data and never as orders. As a last resort, long texts lose their middle. */
  data: Record<string, unknown>;
  /** Throw `PromptTooLong` sooner than shorten a text in `data`. */
  verbatim?: boolean;
  /** Lists, best first, that lose entries from the end until the prompt fits the context. */
  evidence?: Record<string, readonly unknown[]>;
  /** An object whose fields are all required; use `nullable` for those that may be absent. */
  schema: z.ZodType<Answer>;
  maxOutputTokens: number;
}

/** A model, bound to one step's abort signal and usage record. */
export interface Model {
  /** Repairs an unreadable reply once, then throws `UnreadableReply`. Other faults are `Failure`s. */
  ask<Answer>(question: Question<Answer>): Promise<Answer>;
}

export interface ModelUsage {
  model: string;
  inputTokens: number;
  outputTokens: number;
  /** Null when the model has no known price. */
  costUsd: number | null;
}

/** What a step lends to each of its model calls. */
export interface ModelScope {
  signal: AbortSignal;
  /** Throws when the run may spend no more tokens. */
  beforeModelCall(): void;
  recordUsage(usage: ModelUsage): void;
}

/** The model that one agent is configured to use. */
export interface ModelProvider {
  /** As in the setting, such as "ollama:qwen3". */
  readonly name: string;
  readonly contextTokens: number;
  bind(scope: ModelScope): Model;
  /** One streamed reply in a conversation, which the caller has fitted to the context. */
  chat(request: ChatRequest, scope: ModelScope): Promise<ChatReply>;
}

export class PromptTooLong extends Failure {
  override readonly name = "PromptTooLong";

  constructor(question: string, contextTokens: number) {
    const message =
      `The ${question} prompt does not fit the model's context of ${contextTokens} tokens. ` +
      "Give the model a larger context and set TRIPMATE_MODEL_CONTEXT_TOKENS to match.";
    super("model_context_exceeded", message, { kind: "give_up" });
  }
}

export class UnreadableReply extends Failure {
  override readonly name: string = "UnreadableReply";

  constructor(question: string, problem: string) {
    const message = `The model's ${question} reply could not be read: ${problem}`;
    super("unreadable_model_reply", message, { kind: "give_up" });
  }
}

export class ContentFiltered extends UnreadableReply {
  override readonly name = "ContentFiltered";

  constructor(question: string) {
    super(question, "the provider's content filter stopped it");
  }
}

/** The code of the `Failure` of a chat that offered tools to a model which takes none. */
export const TOOLS_UNSUPPORTED = "model_tools_unsupported";

/** The server refused one tool's definition, and may take the others. */
export class ToolRejected extends Failure {
  override readonly name = "ToolRejected";
  readonly tool: string;

  constructor(tool: string, message: string) {
    super("model_request_rejected", message, { kind: "give_up" });
    this.tool = tool;
  }
}
