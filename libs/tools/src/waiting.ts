import { abortable } from "@tripmate/platform";
import { ToolFailure } from "./tool-failure.ts";

/** Throws the outer signal's reason when that aborts, and a `ToolFailure` when time runs out. */
export async function withDeadline<Value>(
  outer: AbortSignal,
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  outer.throwIfAborted();
  const controller = new AbortController();
  const follow = () => controller.abort(outer.reason);
  const timer = setTimeout(() => controller.abort(new ToolFailure("timeout")), timeoutMs);
  outer.addEventListener("abort", follow);
  try {
    return await abortable(work(controller.signal), controller.signal);
  } finally {
    clearTimeout(timer);
    outer.removeEventListener("abort", follow);
  }
}
