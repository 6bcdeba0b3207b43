import { modelScopeOf } from "@tripmate/agent/model-scope";
import type { NodeHandler, StepContext } from "@tripmate/engine/worker";
import {
  TOOLS_UNSUPPORTED,
  type ChatReply,
  type ChatRequest,
  type ModelProvider,
  type ToolOffer,
} from "@tripmate/models";
import { Failure } from "@tripmate/platform";
import { roundsOfTurn, runningTurn, type ThreadMeta, type ThreadState } from "@tripmate/threads";
import { finishAnswer } from "./answer.ts";
import { acceptCalls } from "./calls.ts";
import { createNarrator, visibleText } from "./narrator.ts";
import { fitRequest, type Conversation } from "./request.ts";
import { systemPrompt } from "./system-prompt.ts";
import { READ_DOCUMENT } from "./tools/read-document.ts";

interface ModelNodeParts {
  provider: ModelProvider;
  listTools: () => Promise<ToolOffer[]>;
  maxRounds: number;
  baseUrl: string;
}

const CUT_SHORT = "(The answer stops here: the model reached its limit on length.)";

interface Asking extends Omit<Conversation, "system"> {
  maxTokens: number;
  onText: ChatRequest["onText"];
}

/** A model that takes no tools is asked again without them. */
async function askModel(
  provider: ModelProvider,
  step: StepContext<ThreadMeta>,
  asking: Asking,
): Promise<ChatReply> {
  const { tools, current, maxTokens, onText } = asking;
  const system = systemPrompt({
    today: new Date().toISOString().slice(0, 10),
    attachments: step.run.meta.attachments,
    hasTools: tools.length > 0,
    hasResults: current.rounds.length > 0,
  });
  const request = fitRequest({ ...asking, system }, provider.contextTokens);
  const leftOut = tools.length - request.tools.length;
  if (leftOut > 0) {
    step.log.info({ left_out: leftOut }, "some tools do not fit TRIPMATE_MODEL_CONTEXT_TOKENS");
  }

  try {
    return await provider.chat({ ...request, onText }, modelScopeOf(step, maxTokens));
  } catch (error) {
    const refusedTools = error instanceof Failure && error.code === TOOLS_UNSUPPORTED;
    if (!refusedTools || tools.length === 0) throw error;
    step.log.warn({ model: provider.name }, "the model takes no tools, so it answers without them");
    return askModel(provider, step, { ...asking, tools: [] });
  }
}

/** Asks the model once, and adds its reply to the thread as a round. */
export function modelNode(parts: ModelNodeParts): NodeHandler<ThreadState, ThreadMeta> {
  const { provider, listTools, maxRounds, baseUrl } = parts;
  return async ({ rounds }, step) => {
    const { turns, attachments } = step.run.meta;
    const turn = runningTurn(step.run.meta);
    const earlier = turns.slice(0, turn).map(({ content }, at) => ({
      question: content,
      rounds: roundsOfTurn(rounds, at + 1),
    }));
    const current = earlier.pop();
    if (!current) throw new Error("No turn is running");

    const outOfRounds = current.rounds.length >= maxRounds;
    const usable = outOfRounds ? [] : await listTools();
    const narrator = createNarrator(step, { turn, round: current.rounds.length + 1 });
    const reply = await askModel(provider, step, {
      tools: usable.filter(({ name }) => name !== READ_DOCUMENT || attachments.length > 0),
      earlier,
      current,
      maxTokens: turns[turn - 1]?.maxTokens ?? 0,
      onText: narrator.hear,
    }).finally(narrator.stop);

    const calls = outOfRounds ? [] : acceptCalls(reply.calls, rounds);
    let text = visibleText(reply.text);
    if (calls.length === 0) {
      if (text && reply.finishReason === "length") text += `\n\n${CUT_SHORT}`;
      if (outOfRounds) text ||= `I stopped after ${maxRounds} rounds of tool calls.`;
      text = finishAnswer(text, current.rounds, baseUrl);
      if (!text) {
        throw new Failure("empty_model_reply", "The model's reply was empty.", { kind: "retry" });
      }
    }
    await narrator.finish(text);
    return { rounds: [...rounds, { turn, text, calls }] };
  };
}
