import { Failure } from "@tripmate/platform";
import { isOverfull, type ThreadMeta, type ThreadState } from "@tripmate/threads";

/** Gives the state back if the thread can hold it, and fails the turn if not. */
export function ifRoomFor(state: ThreadState, { turns }: ThreadMeta): ThreadState {
  if (!isOverfull(turns, state)) return state;
  const message = "This thread has no room for more history. Start a new one.";
  throw new Failure("thread_full", message, { kind: "give_up" });
}
