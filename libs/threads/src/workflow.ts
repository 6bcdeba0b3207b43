// A thread is one run that is reopened for each message. It is idle while it has "ended", so
// ordering, cancelling, expiry and deletion all come from the engine.
import {
  hasEnded,
  hostEngine,
  reopenRun,
  totalUsage,
  type Change,
  type Workflow,
} from "@tripmate/engine";
import type { Host, Keyspace } from "@tripmate/platform";
import { filesKeyOf } from "./files.ts";
import {
  nextCall,
  runningTurn,
  ThreadMeta,
  ThreadState,
  type ThreadEngine,
  type Turn,
} from "./records.ts";

const ASSISTANT_QUEUE = "assistant";

type ThreadChange = Change<ThreadMeta>;

export function editTurn(
  change: ThreadChange,
  turn: number,
  fields: Partial<Turn>,
  event: string,
  at = change.run.readyAt,
): ThreadChange {
  const { run } = change;
  const turns = run.meta.turns.map((each, index) =>
    index + 1 === turn ? { ...each, ...fields } : each,
  );
  const data = { turn, ...(fields.error && { code: fields.error.code }) };
  return {
    ...change,
    run: { ...run, meta: { ...run.meta, turns } },
    events: [...change.events, { type: event, at, data }],
  };
}

function closeTurn(change: ThreadChange): ThreadChange {
  const { run } = change;
  const turn = runningTurn(run.meta);
  if (turn === 0) return change;
  const status = run.status === "failed" || run.status === "cancelled" ? run.status : "completed";
  const error = run.error && { code: run.error.code, message: run.error.message };
  return editTurn(change, turn, { status, error, usage: totalUsage(run) }, `turn.${status}`);
}

function openNextTurn(change: ThreadChange): ThreadChange {
  const { turns } = change.run.meta;
  const waiting = turns.find(({ status }) => status === "queued");
  if (!waiting) return change;
  const reopened = reopenRun(change, { node: "model", traceparent: waiting.traceparent });
  return editTurn(reopened, turns.indexOf(waiting) + 1, { status: "running" }, "turn.started");
}

/** Each tool call is a step of its own, so a crash repeats none that has finished. */
export function createThreadWorkflow(keyspace: Keyspace): Workflow<ThreadState, ThreadMeta> {
  return {
    name: "thread",
    format: 2,
    state: ThreadState,
    meta: ThreadMeta,
    blankMeta: { turns: [], attachments: [] },
    graph: {
      start: "model",
      nodes: {
        model: {
          queue: ASSISTANT_QUEUE,
          next: ({ rounds }) => (rounds.at(-1)?.calls.length ? "tool" : { end: "completed" }),
        },
        tool: { queue: ASSISTANT_QUEUE, next: (state) => (nextCall(state) ? "tool" : "model") },
      },
    },
    extend(change) {
      // Callers see turns, not the engine's runs and steps.
      const events = change.events.filter(({ type }) => !/^(run|step)\./.test(type));
      return hasEnded(change.run)
        ? openNextTurn(closeTurn({ ...change, events }))
        : { ...change, events };
    },
    indexes: ({ tenant }) => [tenant],
    listsByRecency: true,
    ownedKeys: ({ id }) => [filesKeyOf(keyspace, id)],
  };
}

/** For `host.shared`: the process's engine for threads. */
export function openThreadEngine(host: Host): ThreadEngine {
  return hostEngine(host, createThreadWorkflow(host.store));
}
