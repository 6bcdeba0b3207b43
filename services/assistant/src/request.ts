// Shares the model's context among the system prompt, the tools, the history and the reply.
import {
  estimateTokens,
  PromptTooLong,
  type ChatRequest,
  type ConversationMessage,
  type ToolOffer,
} from "@tripmate/models";
import { fitPages } from "./document-pages.ts";
import { fitHistory, fitsReadably, tokensOf, type Exchange } from "./history.ts";

export interface Conversation {
  system: string;
  /** The most useful first. */
  tools: ToolOffer[];
  earlier: Exchange[];
  current: Exchange;
}

const MOST_REPLY_TOKENS = 8192;
const REPLY_SHARE = 0.15;
const WIDE_TOOL_SHARE = 0.55;
/** Of 4,096 tokens, this still holds the built-in tools, the search and the workbench. */
const NARROW_TOOL_SHARE = 0.3;

/** The tools that fit in `room`, earlier ones first, and the tokens that they take. */
function fitTools(tools: ToolOffer[], room: number): { offers: ToolOffer[]; tokens: number } {
  const offers: ToolOffer[] = [];
  let tokens = 0;
  for (const { name, description, parameters } of tools) {
    const size = estimateTokens(JSON.stringify([name, description, parameters]));
    if (tokens + size > room) continue;
    offers.push({ name, description, parameters });
    tokens += size;
  }
  return { offers, tokens };
}

/** The lesser tools give way before this turn's results become too short to read. */
export function fitRequest(
  { system, tools, earlier, current }: Conversation,
  contextTokens: number,
): Omit<ChatRequest, "onText"> {
  const opening: ConversationMessage[] = [{ role: "system", content: system }];
  const forReply = Math.min(Math.ceil(contextTokens * REPLY_SHARE), MOST_REPLY_TOKENS);
  const room = contextTokens - forReply - tokensOf(opening);

  const wide = fitTools(tools, contextTokens * WIDE_TOOL_SHARE);
  const narrow = fitTools(tools, contextTokens * NARROW_TOOL_SHARE);
  const besideWide = room - wide.tokens;
  const isRoomy = fitsReadably(current, besideWide) && fitPages(current, besideWide).allFit;
  const preferred = isRoomy ? wide : narrow;

  for (const { offers, tokens } of [preferred, { offers: [], tokens: 0 }]) {
    const history = fitHistory(earlier, fitPages(current, room - tokens).fitted, room - tokens);
    if (!history) continue;
    const messages = [...opening, ...history];
    const maxTokens = Math.min(contextTokens - tokens - tokensOf(messages), MOST_REPLY_TOKENS);
    return { messages, tools: offers, maxTokens };
  }
  throw new PromptTooLong("chat", contextTokens);
}
