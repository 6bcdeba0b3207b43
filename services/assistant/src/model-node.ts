import type { NodeHandler } from "@tripmate/engine/worker";
import type { ModelProvider, ToolOffer } from "@tripmate/models";
import { Failure } from "@tripmate/platform";
import {
  roundsOfTurn,
  runningTurn,
  type Round,
  type ThreadMeta,
  type ThreadState,
} from "@tripmate/threads";
import { finishAnswer } from "./answer.ts";
import { modelAsker, type Answered } from "./ask-model.ts";
import { acceptCalls } from "./calls.ts";
import { notesOnPartialReading } from "./document-pages.ts";
import { withoutHandback } from "./history.ts";
import { createNarrator, visibleText } from "./narrator.ts";
import { ifRoomFor } from "./thread-room.ts";
import { READ_DOCUMENT } from "./tools/read-document.ts";

interface ModelNodeParts {
  provider: ModelProvider;
  listTools: () => Promise<ToolOffer[]>;
  maxRounds: number;
  baseUrl: string;
}

const CUT_SHORT = "(The answer stops here: the model reached its limit on length.)";
const DECLINED = "(The model or its provider's content filter declined to answer this.)";
const NO_TOOLS = "(This model takes no tools, so it could not search, run code or plan a trip.)";
const UNREAD = "(The attached files were not read: the model had no tool to open them with.)";

/** What the user should know of an answer, which the model cannot be relied on to say. */
function notesOn({ reply, offered, takesNoTools }: Answered, hasUnreadFiles: boolean): string[] {
  return [
    reply.finishReason === "length" && CUT_SHORT,
    reply.refused && DECLINED,
    takesNoTools && NO_TOOLS,
    hasUnreadFiles && !offered.includes(READ_DOCUMENT) && UNREAD,
  ].filter((note) => note !== false);
}

/** Reasoning is bulky, so the thread keeps it only for as long as the provider needs it. */
const pastRound = (round: Round) => (round.handback?.outlivesTurn ? round : withoutHandback(round));

/** Asks the model once, and adds its reply to the thread as a round. */
export function modelNode(parts: ModelNodeParts): NodeHandler<ThreadState, ThreadMeta> {
  const { provider, listTools, maxRounds, baseUrl } = parts;
  const askModel = modelAsker(provider);
  return async (state, step) => {
    const { turns, attachments } = step.run.meta;
    const turn = runningTurn(step.run.meta);
    const rounds = state.rounds.map((round) => (round.turn === turn ? round : pastRound(round)));
    const earlier = turns.slice(0, turn).map(({ content }, at) => ({
      question: content,
      rounds: roundsOfTurn(rounds, at + 1),
    }));
    const current = earlier.pop();
    if (!current) throw new Error("No turn is running");

    const outOfRounds = current.rounds.length >= maxRounds;
    const usable = outOfRounds ? [] : await listTools();
    const narrator = createNarrator(step, { turn, round: current.rounds.length + 1 });
    const answered = await askModel(step, {
      tools: usable.filter(({ name }) => name !== READ_DOCUMENT || attachments.length > 0),
      earlier,
      current,
      maxTokens: turns[turn - 1]?.maxTokens ?? 0,
      onText: narrator.hear,
    }).finally(narrator.stop);

    async function conclude(text: string, allRounds: Round[]) {
      const next = ifRoomFor({ ...state, rounds: allRounds }, step.run.meta);
      await narrator.finish(text);
      return next;
    }

    const { reply } = answered;
    const calls = outOfRounds || reply.refused ? [] : acceptCalls(reply.calls, rounds);
    const kept = reply.handback && { handback: reply.handback };
    let text = visibleText(reply.text);
    if (calls.length > 0) return conclude(text, [...rounds, { turn, text, calls, ...kept }]);

    const isFirstRound = current.rounds.length === 0;
    if (text || reply.refused) {
      const notes = notesOn(answered, isFirstRound && attachments.length > 0);
      const partlyRead = notesOnPartialReading(answered.prompt, current.rounds);
      text = [text, ...notes, ...partlyRead].filter(Boolean).join("\n\n");
    }
    if (outOfRounds) text ||= `I stopped after ${maxRounds} rounds of tool calls.`;
    text = finishAnswer(text, current.rounds, baseUrl);
    if (!text) {
      throw new Failure("empty_model_reply", "The model's reply was empty.", { kind: "retry" });
    }
    // No provider needs the reasoning of a turn that called no tool.
    const answer = { turn, text, calls, ...(!isFirstRound && kept) };
    return conclude(text, [...rounds, answer].map(pastRound));
  };
}
