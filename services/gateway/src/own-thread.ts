import { notFound, type Caller } from "@tripmate/http";
import { isThreadId, type ThreadEngine, type ThreadSnapshot } from "@tripmate/threads";

/** Another tenant's thread is the same 404 as a missing one, which names `what` was asked for. */
export async function ownThread(
  engine: ThreadEngine,
  caller: Caller,
  id: string | null,
  what = "thread",
): Promise<ThreadSnapshot> {
  const snapshot = id && isThreadId(id) ? await engine.runs.read(id) : null;
  if (snapshot?.run.tenant !== caller.tenant) throw notFound(what);
  return snapshot;
}
