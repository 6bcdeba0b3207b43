import { modelScopeOf } from "@tripmate/agent/model-scope";
import type { NodeHandler } from "@tripmate/engine/worker";
import {
  PromptTooLong,
  type ConversationMessage,
  type ModelProvider,
  type ToolOffer,
} from "@tripmate/models";
import { Failure } from "@tripmate/platform";
import { runningTurn, type ThreadMeta, type ThreadState } from "@tripmate/threads";
import { acceptCalls, finishAnswer } from "./answer.ts";
import { fitHistory, fitTools, tokensOf, type Exchange } from "./history.ts";
import { createNarrator, visibleText } from "./narrator.ts";
import { systemPrompt } from "./system-prompt.ts";
import { READ_DOCUMENT } from "./tools/read-document.ts";

export interface ModelNodeParts {
  provider: ModelProvider;
  listTools: () => Promise<ToolOffer[]>;
  maxRounds: number;
  baseUrl: string;
}

const MOST_REPLY_TOKENS = 8192;
const REPLY_SHARE = 0.15;
/** Tools give way to the conversation, in turn, when the context is too small for both. */
const TOOL_SHARES = [0.55, 0.3, 0];

function fitRequest(
  contextTokens: number,
  system: string,
  tools: ToolOffer[],
  history: [Exchange[], Exchange],
) {
  const opening: ConversationMessage[] = [{ role: "system", content: system }];
  const room =
    contextTokens - Math.min(contextTokens * REPLY_SHARE, MOST_REPLY_TOKENS) - tokensOf(opening);
  for (const share of TOOL_SHARES) {
    const { offers, tokens } = fitTools(tools, contextTokens * share);
    const conversation = fitHistory(...history, Math.floor(room - tokens));
    if (!conversation) continue;
    const messages = [...opening, ...conversation];
    const maxTokens = Math.min(contextTokens - tokens - tokensOf(messages), MOST_REPLY_TOKENS);
    return { messages, tools: offers, maxTokens };
  }
  throw new PromptTooLong("chat", contextTokens);
}

/** Asks the model once, and adds its reply to the thread as a round. */
export function modelNode(parts: ModelNodeParts): NodeHandler<ThreadState, ThreadMeta> {
  const { provider, listTools, maxRounds, baseUrl } = parts;
  return async ({ rounds }, step) => {
    const { turns, attachments } = step.run.meta;
    const turn = runningTurn(step.run.meta);
    const exchanges = turns.slice(0, turn).map(({ content }, at) => ({
      question: content,
      rounds: rounds.filter((round) => round.turn === at + 1),
    }));
    const current = exchanges.pop();
    if (!current) throw new Error("No turn is running");

    const outOfRounds = current.rounds.length >= maxRounds;
    const usable = outOfRounds ? [] : await listTools();
    const tools = usable.filter(({ name }) => name !== READ_DOCUMENT || attachments.length > 0);
    const today = new Date().toISOString().slice(0, 10);
    const system = systemPrompt({ today, attachments, outOfRounds });
    const request = fitRequest(provider.contextTokens, system, tools, [exchanges, current]);
    if (request.tools.length < tools.length) {
      const left_out = tools.length - request.tools.length;
      step.log.info({ left_out }, "some tools do not fit TRIPMATE_MODEL_CONTEXT_TOKENS");
    }

    const narrator = createNarrator(step, { turn, round: current.rounds.length + 1 });
    const scope = modelScopeOf(step, turns[turn - 1]?.maxTokens ?? 0);
    const reply = await provider
      .chat({ ...request, onText: narrator.hear }, scope)
      .finally(narrator.stop);

    const calls = outOfRounds ? [] : acceptCalls(reply.calls, rounds);
    const said =
      visibleText(reply.text) ||
      (outOfRounds ? `I stopped after ${maxRounds} rounds of tool calls.` : "");
    const text = calls.length > 0 ? said : finishAnswer(said, current.rounds, baseUrl);
    if (!text && calls.length === 0) {
      throw new Failure("empty_model_reply", "The model's reply was empty.", { kind: "retry" });
    }
    await narrator.finish(text);
    return { rounds: [...rounds, { turn, text, calls }] };
  };
}
