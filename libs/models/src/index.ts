export * from "./model.ts";
export * from "./open.ts";
export type { ChatReply, ChatRequest, ConversationMessage, ToolCall, ToolOffer } from "./chat.ts";
export { withoutThinking } from "./thinking.ts";
export { estimateTokens } from "./tokens.ts";
