import type { TextDelta } from "@tripmate/contracts";

/** The text of the turn that was last heard from, by round. */
export interface StreamedText {
  turn: number;
  rounds: Record<number, string>;
}

export const NOTHING_STREAMED: StreamedText = { turn: 0, rounds: {} };

export function applyDelta(before: StreamedText, delta: TextDelta): StreamedText {
  const { turn, round, offset, text } = delta;
  const rounds = turn === before.turn ? before.rounds : {};
  return { turn, rounds: { ...rounds, [round]: (rounds[round] ?? "").slice(0, offset) + text } };
}

export const textOf = ({ rounds }: StreamedText) =>
  Object.values(rounds).filter(Boolean).join("\n\n");
