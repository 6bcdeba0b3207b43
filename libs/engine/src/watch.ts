import type { NumberedEvent, RunStore, Snapshot } from "./run-store.ts";
import { hasEnded, isActive } from "./run.ts";
import type { Subscriptions } from "./subscriptions.ts";

/** The run once it is parked or ended, or as it was when `signal` aborted. Null if it is gone. */
export async function untilSettled<State, Meta>(
  { runs, subscriptions }: { runs: RunStore<State, Meta>; subscriptions: Subscriptions },
  id: string,
  signal: AbortSignal,
): Promise<Snapshot<State, Meta> | null> {
  for await (const _ of subscriptions.wakeUps(runs.keys.run(id), signal)) {
    const snapshot = await runs.read(id);
    if (!snapshot || !isActive(snapshot.run)) return snapshot;
  }
  return runs.read(id);
}

/**
 * Each event after number `after`, once and in order, with the run as it was no earlier than the
 * event. Finishes when the run has ended or is gone, or when `signal` aborts.
 */
export async function* followEvents<State, Meta>(
  { runs, subscriptions }: { runs: RunStore<State, Meta>; subscriptions: Subscriptions },
  { id, after }: { id: string; after: number },
  signal: AbortSignal,
): AsyncGenerator<{ event: NumberedEvent; snapshot: Snapshot<State, Meta> }> {
  let cursor = after;
  for await (const _ of subscriptions.wakeUps(runs.keys.run(id), signal)) {
    let events = await runs.readEvents(id, cursor);
    const snapshot = await runs.read(id);
    if (!snapshot) return;
    // The run may have ended between the two reads.
    if (hasEnded(snapshot.run)) events = await runs.readEvents(id, cursor);
    for (const event of events) yield { event, snapshot };
    if (hasEnded(snapshot.run)) return;
    cursor += events.length;
  }
}
