import type { NumberedEvent, RunStore, Snapshot } from "./run-store.ts";
import { isActive } from "./run.ts";
import type { Subscriptions } from "./subscriptions.ts";

interface Watching<State, Meta> {
  runs: RunStore<State, Meta>;
  subscriptions: Subscriptions;
  inTurn?: InTurn;
}

/** Runs a read, so that the caller can bound how many are under way. */
type InTurn = <Result>(read: () => Promise<Result>) => Promise<Result>;
const atOnce: InTurn = (read) => read();

/** The run once it is parked or ended, or as it was when `signal` aborted. Null if it is gone. */
export async function untilSettled<State, Meta>(
  { runs, subscriptions, inTurn = atOnce }: Watching<State, Meta>,
  id: string,
  signal: AbortSignal,
): Promise<Snapshot<State, Meta> | null> {
  for await (const _ of subscriptions.wakeUps(runs.keys.run(id), signal, ["queued", "running"])) {
    const snapshot = await inTurn(() => runs.read(id));
    if (!snapshot || !isActive(snapshot.run)) return snapshot;
  }
  return inTurn(() => runs.read(id));
}

/** All that a follower holds at once, unless a single event is larger. */
const PAGE_BYTES = 16 * 1024;

export interface Following<Context> {
  id: string;
  /** How many events the follower has already. */
  after: number;
  /** Reads what the follower needs to know of the run. Null if it is gone. */
  readContext: () => Promise<Context | null>;
  /** Whether no more events will come. */
  isOver: (context: Context) => boolean;
}

/**
 * Each event once and in order, a page at a time, with a context that was read no earlier. The
 * next page is read only when asked for. Finishes when the run is gone or over, or `signal` aborts.
 */
export async function* followEvents<State, Meta, Context>(
  { runs, subscriptions, inTurn = atOnce }: Watching<State, Meta>,
  { id, after, readContext, isOver }: Following<Context>,
  signal: AbortSignal,
): AsyncGenerator<{ events: NumberedEvent[]; context: Context }> {
  let cursor = after;
  for await (const _ of subscriptions.wakeUps(runs.keys.run(id), signal)) {
    let context: Context | null = null;
    while (!signal.aborted) {
      const events = await inTurn(() => runs.readEvents(id, cursor, PAGE_BYTES));
      // An empty page that was read after the context shows that nothing came before its end.
      if (events.length === 0 && context !== null) break;
      context = await readContext();
      if (context === null) return;
      if (events.length > 0) yield { events, context };
      cursor += events.length;
    }
    if (context !== null && isOver(context)) return;
  }
}
