// Gets one reply from the model, doing without the tools that its server refuses.
import { modelScopeOf } from "@tripmate/agent/model-scope";
import type { StepContext } from "@tripmate/engine/worker";
import {
  ToolRejected,
  TOOLS_UNSUPPORTED,
  type ChatReply,
  type ChatRequest,
  type ModelProvider,
  type ToolOffer,
} from "@tripmate/models";
import { Failure, hashJson } from "@tripmate/platform";
import type { ThreadMeta } from "@tripmate/threads";
import { fitRequest, type Conversation } from "./request.ts";
import { systemPrompt } from "./system-prompt.ts";

interface Asking extends Omit<Conversation, "system"> {
  maxTokens: number;
  onText: ChatRequest["onText"];
}

export interface Answered {
  reply: ChatReply;
  prompt: ChatRequest["messages"];
  /** The names of the tools that the model had. */
  offered: string[];
  takesNoTools: boolean;
}

const definitionOf = ({ name, description, parameters }: ToolOffer) =>
  hashJson([name, description, parameters]);

/** A tool that the server has rejected is left out until its definition changes. */
export function modelAsker(provider: ModelProvider) {
  const rejected = new Set<string>();

  return async function askModel(step: StepContext<ThreadMeta>, asking: Asking): Promise<Answered> {
    const { current, maxTokens, onText } = asking;
    const tools = asking.tools.filter((tool) => !rejected.has(definitionOf(tool)));
    const system = systemPrompt({
      today: new Date().toISOString().slice(0, 10),
      attachments: step.run.meta.attachments,
      hasTools: tools.length > 0,
      hasResults: current.rounds.length > 0,
    });
    const request = fitRequest({ ...asking, tools, system }, provider.contextTokens);
    const leftOut = tools.length - request.tools.length;
    if (leftOut > 0) {
      step.log.info({ left_out: leftOut }, "some tools do not fit TRIPMATE_MODEL_CONTEXT_TOKENS");
    }

    try {
      const reply = await provider.chat({ ...request, onText }, modelScopeOf(step, maxTokens));
      const offered = request.tools.map(({ name }) => name);
      return { reply, prompt: request.messages, offered, takesNoTools: false };
    } catch (error) {
      const culprit =
        error instanceof ToolRejected && tools.find(({ name }) => name === error.tool);
      if (culprit) {
        step.log.warn({ tool: culprit.name, err: error }, "a tool is left out");
        rejected.add(definitionOf(culprit));
        return askModel(step, asking);
      }
      const takesNoTools = error instanceof Failure && error.code === TOOLS_UNSUPPORTED;
      if (!takesNoTools || tools.length === 0) throw error;
      step.log.warn(
        { model: provider.name },
        "the model takes no tools, so it answers without them",
      );
      return { ...(await askModel(step, { ...asking, tools: [] })), takesNoTools };
    }
  };
}
