import { TextDelta } from "@tripmate/contracts";
import {
  roundsOfTurn,
  runningTurn,
  type ThreadEngine,
  type ThreadSnapshot,
  type ThreadState,
} from "./records.ts";
import { editTurn } from "./workflow.ts";

/** Stores the round that was being written, so that the thread and the model keep what was shown. */
function withUnfinishedRound(state: ThreadState, turn: number, deltas: TextDelta[]): ThreadState {
  const round = roundsOfTurn(state.rounds, turn).length + 1;
  const text = deltas
    .filter((delta) => delta.turn === turn && delta.round === round)
    .reduce((before, delta) => before.slice(0, delta.offset) + delta.text, "");
  return text ? { ...state, rounds: [...state.rounds, { turn, text, calls: [] }] } : state;
}

/** Cancels a turn that is running or queued, and leaves any other. Null if the thread is gone. */
export async function cancelTurn(
  engine: ThreadEngine,
  thread: ThreadSnapshot,
  turn = runningTurn(thread.run.meta),
): Promise<ThreadSnapshot | null> {
  const { id, meta } = thread.run;
  const asked = meta.turns[turn - 1];
  if (asked?.status !== "queued" && asked?.status !== "running") return thread;

  const unqueued = await engine.update(thread, ({ run }, { now }) => {
    if (run.meta.turns[turn - 1]?.status !== "queued") return null;
    return editTurn({ run, events: [] }, turn, { status: "cancelled" }, "turn.cancelled", now);
  });
  if (unqueued?.changed) return unqueued.snapshot;

  const deltas = (await engine.runs.readEvents(id, asked.eventsBefore))
    .filter(({ type }) => type === "message.delta")
    .map(({ data }) => TextDelta.parse(data));
  const cancelled = await engine.cancel(id, {
    onlyIf: (run) => runningTurn(run.meta) === turn,
    amend: (state) => withUnfinishedRound(state, turn, deltas),
  });
  return cancelled?.snapshot ?? null;
}
