// Fits a thread into the model's context. A call and its result are kept or dropped together.
import { estimateTokens, type ConversationMessage, type ToolOffer } from "@tripmate/models";
import type { Round } from "@tripmate/threads";

export interface Exchange {
  question: string;
  rounds: Round[];
}

/** What a chat template adds around each message. */
const MESSAGE_TOKENS = 8;
const SHORTEST_RESULT = 200;
const NOT_RUN = "This call was cancelled before it finished.";

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}\n[${text.length - length} more characters cut]`;
}

function messagesOf({ question, rounds }: Exchange, resultLength: number): ConversationMessage[] {
  return [
    { role: "user", content: question },
    ...rounds.flatMap(({ text, calls }): ConversationMessage[] => [
      { role: "assistant", content: text, calls: calls.map(({ result, ...call }) => call) },
      ...calls.map(({ id, result }) => ({
        role: "tool" as const,
        callId: id,
        content: clip(result?.text ?? NOT_RUN, resultLength),
      })),
    ]),
  ];
}

export function tokensOf(messages: ConversationMessage[]): number {
  const sizes = messages.map((message) => {
    const calls = message.role === "assistant" ? JSON.stringify(message.calls) : "";
    return MESSAGE_TOKENS + estimateTokens(message.content + calls);
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Shortens the results first, then drops the earliest rounds. Null if not even the last fits. */
function fitExchange({ question, rounds }: Exchange, room: number): ConversationMessage[] | null {
  for (let dropped = 0; dropped < Math.max(rounds.length, 1); dropped += 1) {
    const kept = rounds.slice(dropped);
    const lengths = kept.flatMap(({ calls }) =>
      calls.map(({ result }) => result?.text.length ?? 0),
    );
    for (
      let length = Math.max(SHORTEST_RESULT, ...lengths);
      length >= SHORTEST_RESULT;
      length *= 0.8
    ) {
      const messages = messagesOf({ question, rounds: kept }, Math.floor(length));
      if (tokensOf(messages) <= room) return messages;
    }
  }
  return null;
}

/** A follow-up needs the start of a long answer more than it needs nothing. */
function gistOf({ question, rounds }: Exchange, room: number): Exchange {
  const last = rounds.slice(-1).filter(({ text }) => text);
  return {
    question: clip(question, Math.floor(room / 2)),
    rounds: last.map((round) => ({ ...round, text: clip(round.text, room), calls: [] })),
  };
}

/** The current exchange, and before it as many as fit. Null if the current one does not. */
export function fitHistory(
  earlier: Exchange[],
  current: Exchange,
  room: number,
): ConversationMessage[] | null {
  let messages = fitExchange(current, room);
  if (!messages) return null;
  let left = room - tokensOf(messages);
  for (const exchange of earlier.toReversed()) {
    const fitted = fitExchange(exchange, left) ?? fitExchange(gistOf(exchange, left), left);
    if (!fitted) break;
    messages = [...fitted, ...messages];
    left -= tokensOf(fitted);
  }
  return messages;
}

/** The tools that fit in `room`, earlier ones first, and the tokens that they take. */
export function fitTools(
  tools: ToolOffer[],
  room: number,
): { offers: ToolOffer[]; tokens: number } {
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
