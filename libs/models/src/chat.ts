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

/** The reasoning and signatures of a reply, which its provider wants back and no user may see. */
export interface Handback {
  /** The model and API that it came from. No other is sent it. */
  source: string;
  /** At most how much of the context it takes. */
  tokens: number;
  /** Whether later turns need it too. */
  outlivesTurn: boolean;
  /** JSON, in a shape that only its API knows. */
  content: string;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  calls: ToolCall[];
  handback?: Handback | undefined;
}

export type ConversationMessage =
  | { role: "system" | "user"; content: string }
  | AssistantMessage
  | { role: "tool"; content: string; callId: string };

export interface ChatRequest {
  messages: ConversationMessage[];
  tools: ToolOffer[];
  maxTokens: number;
  /** Gets all of the reply's text so far, each time that it grows. It may include thinking. */
  onText: (text: string) => void;
}

/** A chat, or with `format` a question whose answer is JSON. */
export interface ModelRequest extends ChatRequest {
  format?: { name: string; schema: Record<string, unknown> };
}

/** The finish reason of a reply that the provider's content filter stopped. */
export const FILTERED = "content_filter";

export interface ChatReply {
  text: string;
  calls: ToolCall[];
  handback?: Handback | undefined;
  /** Whether the model or the provider's filter declined to answer. */
  refused: boolean;
  model: string | null;
  /** In the words of chat completions, such as "stop" and "length", whatever the API. */
  finishReason: string | null;
  inputTokens: number;
  cachedInputTokens: number;
  outputTokens: number;
}
