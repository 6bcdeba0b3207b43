// The fleet's two kinds of call at their smallest, made without Redis.
import { Failure } from "@tripmate/platform";
import { Agent } from "undici";
import { z } from "zod";
import { ask } from "./ask.ts";
import type { ChatReply, ConversationMessage, ModelRequest, ToolOffer } from "./chat.ts";
import { openClient } from "./client.ts";
import { timedOut } from "./failures.ts";
import { TOOLS_UNSUPPORTED, type Question } from "./model.ts";
import type { ModelSettings } from "./settings.ts";
import { withoutThinking } from "./thinking.ts";

type Send = (request: ModelRequest) => Promise<ChatReply>;

export interface Probed {
  /** Null unless a chat was tried. */
  tools: "called" | "ignored" | "refused" | null;
  /** How the server had to be asked, such as "without temperature". */
  changes: string[];
}

/** Its list has a bound, as the planner's do, so that a server which refuses bounds shows it. */
const QUESTION: Question<unknown> = {
  name: "probe",
  instructions: "Repeat the user's JSON.",
  data: { ok: true, notes: [] },
  schema: z.object({ ok: z.boolean(), notes: z.array(z.string()).max(2).default([]) }),
  maxOutputTokens: 100,
};

const CLOCK: ToolOffer = {
  name: "local_time",
  description: "Tell the time in a city.",
  parameters: { type: "object", properties: { city: { type: "string" } }, required: ["city"] },
};
const OPENING: ConversationMessage[] = [
  { role: "system", content: "Use the tool, then answer in one sentence." },
  { role: "user", content: "What time is it in Lisbon?" },
];
const CALL_ID = "call00001";
const CHAT_TOKENS = 1_500;

/** Two rounds, since many servers take a tool and then refuse the message that called it. */
async function chatWithTool(send: Send): Promise<Probed["tools"]> {
  async function say(messages: ConversationMessage[], tools: ToolOffer[]) {
    const reply = await send({ messages, tools, maxTokens: CHAT_TOKENS, onText: () => undefined });
    if (reply.calls.length > 0 || withoutThinking(reply.text).trim()) return reply;
    throw new Failure("empty_model_reply", "The model's reply was empty.", { kind: "retry" });
  }

  try {
    const { text, calls, handback } = await say(OPENING, [CLOCK]);
    if (calls.length === 0) return "ignored";
    const call = { id: CALL_ID, name: CLOCK.name, arguments: '{"city":"Lisbon"}' };
    const round: ConversationMessage[] = [
      { role: "assistant", content: text, calls: [call], handback },
      { role: "tool", callId: CALL_ID, content: "12:00" },
    ];
    await say([...OPENING, ...round], [CLOCK]);
    return "called";
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== TOOLS_UNSUPPORTED) throw error;
    await say(OPENING, []);
    return "refused";
  }
}

/** Throws the `Failure` that a step would meet. The timeout is for all the calls together. */
export async function probeModel(
  settings: ModelSettings,
  uses: { questions: boolean; chat: boolean },
): Promise<Probed> {
  const dispatcher = new Agent();
  const deadline = AbortSignal.timeout(settings.timeoutMs);
  const changes = new Set<string>();
  try {
    const client = await openClient(settings, dispatcher, (made) => {
      for (const change of made) changes.add(change);
    });
    const send: Send = (request) => client(request, deadline);
    if (uses.questions) await ask(QUESTION, settings, send);
    const tools = uses.chat ? await chatWithTool(send) : null;
    return { tools, changes: [...changes] };
  } catch (error) {
    throw deadline.aborted ? timedOut(settings) : error;
  } finally {
    await dispatcher.destroy();
  }
}
