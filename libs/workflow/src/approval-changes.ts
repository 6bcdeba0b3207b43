// Pure edits to a run's approvals, each with the event that reports it.
import type { Change } from "@tripmate/engine";
import type { ApprovalRecord, TripMeta } from "./meta.ts";

type TripChange = Change<TripMeta>;

export function withApprovals(change: TripChange, approvals: ApprovalRecord[]): TripChange {
  return { ...change, run: { ...change.run, meta: { ...change.run.meta, approvals } } };
}

/** Edits the latest approval. The event, if any, goes before those that the edit leads to. */
export function editApproval(
  change: TripChange,
  fields: Partial<ApprovalRecord>,
  event?: { type: string; at: number },
): TripChange {
  const { approvals } = change.run.meta;
  const latest = approvals.at(-1);
  if (!latest) return change;
  const edited = { ...latest, ...fields };
  const reassigned = edited.reassignments?.length;
  const data = { revision: latest.revision, ...(reassigned && { reassigned }) };
  const reported = event ? [{ ...event, data }] : [];
  return withApprovals(
    { ...change, events: [...reported, ...change.events] },
    approvals.with(-1, edited),
  );
}
