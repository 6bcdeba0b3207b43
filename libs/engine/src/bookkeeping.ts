// The sets that list a run are derived from the run itself, so a commit writes their difference.
import type { SplitKey } from "@tripmate/platform";
import { UPKEEP_SET, type Keys } from "./keys.ts";
import { stepDeadlineOf } from "./optional-steps.ts";
import type { Policy } from "./policy.ts";
import { hasEnded, isActive, type RedisCommand, type Run } from "./run.ts";
import type { AnyGraph, Workflow } from "./workflow.ts";

export interface Ledger<Meta> {
  keys: Keys;
  policy: Policy;
  workflow: Pick<Workflow<unknown, Meta>, "indexes" | "listsByRecency" | "alarms"> & {
    graph: AnyGraph;
  };
}

/** When to make sure that an active run's job exists: sooner than a user would give up. */
export const strandedCheckMs = (policy: Policy) => 2 * policy.lockMs;

/** Each sorted set that holds the run, with its score there. */
function placesOf<Meta>({ keys, policy, workflow }: Ledger<Meta>, run: Run<Meta> | null) {
  const places = new Map<string, number>();
  if (!run) return places;
  const place = (key: SplitKey, score: number) => places.set(key.partFor(run.id), score);
  for (const name of workflow.indexes?.(run) ?? []) {
    place(keys.index(name), 0);
    if (workflow.listsByRecency) place(keys.recent(name), run.updatedAt);
  }
  for (const [dueSet, at] of Object.entries(workflow.alarms?.(run) ?? {})) {
    if (at !== null) place(keys.due(dueSet), at);
  }
  if (isActive(run)) {
    place(keys.backlog(run.tenant), 0);
    const deadline = stepDeadlineOf(workflow.graph, policy, run) ?? Infinity;
    place(keys.due(UPKEEP_SET), Math.min(run.readyAt + strandedCheckMs(policy), deadline));
  }
  if (run.expiresAt !== null) place(keys.due(UPKEEP_SET), run.expiresAt);
  if (!hasEnded(run) && !run.taken) place(keys.waiting(run.node), run.readyAt);
  return places;
}

/** `before` is null for a new run, and `after` for a deleted one. */
export function bookkeeping<Meta>(
  ledger: Ledger<Meta>,
  id: string,
  before: Run<Meta> | null,
  after: Run<Meta> | null,
): RedisCommand[] {
  const was = placesOf(ledger, before);
  const now = placesOf(ledger, after);
  const writes: RedisCommand[] = [];
  for (const key of was.keys()) if (!now.has(key)) writes.push(["ZREM", key, id]);
  for (const [key, score] of now) if (was.get(key) !== score) writes.push(["ZADD", key, score, id]);
  return writes;
}
