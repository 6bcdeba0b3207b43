export * from "./model.ts";
export * from "./open.ts";
export type { ConversationMessage, ToolCall, ToolOffer } from "./chat.ts";
export { withoutThinking } from "./reply.ts";
export { estimateTokens } from "./tokens.ts";
