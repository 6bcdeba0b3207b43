// What a user can add to a thread.
import { THREAD_LIMITS } from "@tripmate/contracts";
import {
  currentTraceparent,
  endRun,
  createRun,
  hasEnded,
  type Change,
  type TransitionContext,
} from "@tripmate/engine";
import { newId, sha256 } from "@tripmate/platform";
import type {
  ThreadEngine,
  ThreadMeta,
  ThreadRun,
  ThreadSnapshot,
  ThreadState,
  Turn,
} from "./records.ts";

/** The whole history is read and written by each step. */
const MOST_HISTORY_BYTES = 2_000_000;

export const isThreadId = (id: string) => /^thr_[0-9a-f]{32}$/.test(id);

/** A tenant's key always gives the same id, so a repeated request finds the thread it made. */
function newThreadId(tenant: string, idempotencyKey: string | undefined): string {
  if (idempotencyKey === undefined) return newId("thr");
  return `thr_${sha256(`${tenant}:${idempotencyKey}`).slice(0, 32)}`;
}

/** A new thread is idle, so it begins as a run that has ended. */
export async function createThread(
  engine: ThreadEngine,
  tenant: string,
  idempotencyKey?: string,
): Promise<ThreadSnapshot> {
  const id = newThreadId(tenant, idempotencyKey);
  const context = { now: Date.now(), policy: engine.policy };
  const meta: ThreadMeta = { turns: [], attachments: [] };
  const { run } = createRun({ id, tenant, node: "model", meta, traceparent: null }, context);
  const graph = { state: { rounds: [], interpreter: null }, checkpoint: null };
  const written = await engine.runs.write(null, endRun(run, "completed", context), { graph });
  if (written.outcome === "won") return written.snapshot;
  return (await engine.runs.read(id)) ?? createThread(engine, tenant, idempotencyKey);
}

/** Using an idle thread puts off its expiry. */
export function editMeta(
  run: ThreadRun,
  fields: Partial<ThreadMeta>,
  { now, policy }: TransitionContext,
): Change<ThreadMeta> {
  const fresh = hasEnded(run) && { readyAt: now, expiresAt: now + policy.retentionMs };
  return { run: { ...run, ...fresh, meta: { ...run.meta, ...fields } }, events: [] };
}

export function isOverfull(turns: Turn[], state: ThreadState): boolean {
  return Buffer.byteLength(JSON.stringify([turns, state])) > MOST_HISTORY_BYTES;
}

export type Refusal = "thread_full" | "too_many_messages" | "idempotency_key_reused";

function refusalFor({ run, state }: ThreadSnapshot): Refusal | null {
  const { turns } = run.meta;
  if (turns.length >= THREAD_LIMITS.messages || isOverfull(turns, state())) return "thread_full";
  const queued = turns.filter(({ status }) => status === "queued");
  return queued.length >= THREAD_LIMITS.queuedMessages ? "too_many_messages" : null;
}

/** Queues a message. Null if the thread is gone. */
export async function postMessage(
  engine: ThreadEngine,
  thread: ThreadSnapshot,
  message: Pick<Turn, "content" | "maxTokens" | "author"> & { idempotencyKey: string | undefined },
): Promise<{ turn: number; eventsBefore: number } | { refused: Refusal } | null> {
  const { content, maxTokens, author } = message;
  const key = sha256(message.idempotencyKey ?? newId("message"));
  const eventsBefore = await engine.store.redis.llen(engine.runs.keys.events(thread.run.id));
  const traceparent = currentTraceparent();
  const turn: Turn = {
    content,
    maxTokens,
    author,
    key,
    eventsBefore,
    traceparent,
    status: "queued",
    error: null,
  };

  const updated = await engine.update(thread, (snapshot, context) => {
    const { turns } = snapshot.run.meta;
    if (turns.some((earlier) => earlier.key === key) || refusalFor(snapshot)) return null;
    return editMeta(snapshot.run, { turns: [...turns, turn] }, context);
  });
  if (!updated) return null;
  const { turns } = updated.snapshot.run.meta;
  const posted = turns.find((each) => each.key === key);
  if (!posted) return { refused: refusalFor(updated.snapshot) ?? "thread_full" };
  if (posted.content !== content) return { refused: "idempotency_key_reused" };
  return { turn: turns.indexOf(posted) + 1, eventsBefore: posted.eventsBefore };
}
