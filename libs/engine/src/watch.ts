import type { NumberedEvent, RunStore, Snapshot } from "./run-store.ts";
import { hasEnded, isActive, type Run } from "./run.ts";
import type { Subscriptions } from "./subscriptions.ts";

/** The run once it is parked or ended, or as it was when `signal` aborted. Null if it is gone. */
export async function untilSettled<State, Meta>(
  { runs, subscriptions }: { runs: RunStore<State, Meta>; subscriptions: Subscriptions },
  id: string,
  signal: AbortSignal,
): Promise<Snapshot<State, Meta> | null> {
  for await (const _ of subscriptions.wakeUps(runs.keys.run(id), signal, ["queued", "running"])) {
    const snapshot = await runs.read(id);
    if (!snapshot || !isActive(snapshot.run)) return snapshot;
  }
  return runs.read(id);
}

/**
 * Each event after number `after`, once and in order, with the run as it was no earlier than the
 * event. Finishes when the run is gone, when `signal` aborts or, unless `pastTheEnd` is set for a
 * run that may be reopened, when it has ended.
 */
export async function* followEvents<State, Meta>(
  { runs, subscriptions }: { runs: RunStore<State, Meta>; subscriptions: Subscriptions },
  { id, after, pastTheEnd = false }: { id: string; after: number; pastTheEnd?: boolean },
  signal: AbortSignal,
): AsyncGenerator<{ event: NumberedEvent; run: Run<Meta> }> {
  let cursor = after;
  for await (const _ of subscriptions.wakeUps(runs.keys.run(id), signal)) {
    let events = await runs.readEvents(id, cursor);
    const run = await runs.readRecord(id);
    if (!run) return;
    const over = hasEnded(run) && !pastTheEnd;
    // The run may have ended between the two reads.
    if (over) events = await runs.readEvents(id, cursor);
    for (const event of events) yield { event, run };
    if (over) return;
    cursor += events.length;
  }
}
