// Fits a thread into the model's context. A call and its result are kept or dropped together.
import { estimateTokens, type ConversationMessage } from "@tripmate/models";
import { callsIn, type Call, type Round } from "@tripmate/threads";
import { argumentsWithoutBase64 } from "./base64.ts";
import { clip } from "./clip.ts";
import { describeHits, hitsOf } from "./search-results.ts";

export interface Exchange {
  question: string;
  rounds: Round[];
}

/** What a chat template adds around each message. */
const MESSAGE_TOKENS = 8;
const SHORTEST_RESULT = 200;
const READABLE_RESULT = 3000;
const SHRINK_BY = 0.8;
const NOT_RUN = "This call was cancelled before it finished.";
const NOT_ANSWERED = "(This turn ended before I answered.)";

export const withoutHandback = ({ handback, ...round }: Round): Round => round;

/** A bare signature takes no room, so it stays. */
const withoutReasoning = (round: Round) =>
  round.handback?.tokens ? withoutHandback(round) : round;

function resultOf(call: Call, length: number): string {
  const hits = hitsOf(call);
  return hits.length > 0 ? describeHits(hits, length) : clip(call.result?.text ?? NOT_RUN, length);
}

function messagesOfRound(round: Round, resultLength: number): ConversationMessage[] {
  const { text, calls, handback } = round;
  const asked = calls.map((call) => ({
    id: call.id,
    name: call.name,
    arguments: argumentsWithoutBase64(call.arguments),
  }));
  const results = calls.map((call) => ({
    role: "tool" as const,
    callId: call.id,
    content: resultOf(call, resultLength),
  }));
  return [{ role: "assistant", content: text, calls: asked, handback }, ...results];
}

function messagesOf({ question, rounds }: Exchange, resultLength: number): ConversationMessage[] {
  const replies = rounds.flatMap((round) => messagesOfRound(round, resultLength));
  return [{ role: "user", content: question }, ...replies];
}

export function tokensOf(messages: ConversationMessage[]): number {
  const sizes = messages.map((message) => {
    if (message.role !== "assistant") return MESSAGE_TOKENS + estimateTokens(message.content);
    const written = estimateTokens(message.content + JSON.stringify(message.calls));
    return MESSAGE_TOKENS + written + (message.handback?.tokens ?? 0);
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Whether the exchange fits with every round, and with enough of each result to work from. */
export function fitsReadably(exchange: Exchange, room: number): boolean {
  return tokensOf(messagesOf(exchange, READABLE_RESULT)) <= room;
}

function shortenResults(exchange: Exchange, room: number): ConversationMessage[] | null {
  const lengths = callsIn(exchange.rounds).map(({ result }) => result?.text.length ?? 0);
  let length = Math.max(SHORTEST_RESULT, ...lengths);
  while (length >= SHORTEST_RESULT) {
    const messages = messagesOf(exchange, length);
    if (tokensOf(messages) <= room) return messages;
    length = Math.floor(length * SHRINK_BY);
  }
  return null;
}

/**
 * Gives up, in turn: the length of results, the model's reasoning, more of the results, and the
 * earliest rounds. Null if not even the last round fits.
 */
function fitExchange(exchange: Exchange, room: number): ConversationMessage[] | null {
  const { question } = exchange;
  const rounds = fitsReadably(exchange, room)
    ? exchange.rounds
    : exchange.rounds.map(withoutReasoning);
  const fitted = shortenResults({ question, rounds }, room);
  if (fitted || rounds.length <= 1) return fitted;
  return fitExchange({ question, rounds: rounds.slice(1) }, room);
}

/** The start of the question and of its answer, which serve a follow-up better than nothing. */
function gistOf({ question, rounds }: Exchange, room: number): Exchange {
  const last = rounds.slice(-1).filter(({ text }) => text);
  return {
    question: clip(question, Math.floor(room / 2)),
    rounds: last.map((round) => ({ ...round, text: clip(round.text, room), calls: [] })),
  };
}

/** Some servers refuse a user's message right after a tool's result, as a cancelled turn leaves it. */
function closed({ question, rounds }: Exchange): Exchange {
  const last = rounds.at(-1);
  if (!last?.calls.length) return { question, rounds };
  return { question, rounds: [...rounds, { turn: last.turn, text: NOT_ANSWERED, calls: [] }] };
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
  for (const exchange of earlier.map(closed).toReversed()) {
    const fitted = fitExchange(exchange, left) ?? fitExchange(gistOf(exchange, left), left);
    if (!fitted) break;
    messages = [...fitted, ...messages];
    left -= tokensOf(fitted);
  }
  return messages;
}
