import { WebhookEventType, type TripState } from "@tripmate/contracts";
import { hasEnded, type Change, type Workflow } from "@tripmate/engine";
import type { Env, Keyspace } from "@tripmate/platform";
import { editApproval, openApproval } from "./approval-changes.ts";
import { approvalAlarmOf } from "./approval-terms.ts";
import { decisionKeepingOf, keepDecision, type DecisionKeeping } from "./decision-record.ts";
import { StoredTripState } from "./format-1.ts";
import { tripGraph } from "./graph.ts";
import { indexesOf } from "./indexes.ts";
import { BLANK_META, TripMeta, type TripRun } from "./meta.ts";
import { questionDeadlineOf, recordQuestion } from "./questions.ts";

/** The due sets of what is owed later, each named after the service that serves it. */
export const DUE_SETS = { approval: "approval", notifier: "notifier" } as const;

/** When a parked run next needs the approval service's attention. */
export const nextAlarmOf = (run: TripRun) =>
  hasEnded(run) ? null : (questionDeadlineOf(run) ?? approvalAlarmOf(run.meta));

const WEBHOOK_EVENTS = new Set<string>(WebhookEventType.options);

/** Keeps the record of the approval that a parked run has just left. */
function closeApproval(keeping: DecisionKeeping, proposed: Change<TripMeta>): Change<TripMeta> {
  const { status, readyAt } = proposed.run;
  const change =
    status === "cancelled" ? editApproval(proposed, { status, closedAt: readyAt }) : proposed;
  const approval = change.run.meta.approvals.at(-1);
  const kept = approval ? [keepDecision(keeping, change.run, approval)] : [];
  return { ...change, writes: [...(change.writes ?? []), ...kept] };
}

/** Sets the notifier's alarm, always to a new time so that one already claimed rings again. */
function announce(change: Change<TripMeta>): Change<TripMeta> {
  const event = change.events.find(({ type }) => WEBHOOK_EVENTS.has(type));
  if (!event) return change;
  const { meta } = change.run;
  const announcedAt = Math.max(event.at, (meta.announcedAt ?? 0) + 1);
  return { ...change, run: { ...change.run, meta: { ...meta, announcedAt } } };
}

export function createTripWorkflow(
  keyspace: Keyspace,
  env: Env = {},
): Workflow<TripState, TripMeta> {
  const keeping = decisionKeepingOf(keyspace, env);
  return {
    name: "trip",
    format: 2,
    graph: tripGraph,
    state: StoredTripState,
    meta: TripMeta,
    blankMeta: BLANK_META,
    extend(change, { before, state }) {
      const { status } = change.run;
      if (status === before?.status) return announce(change);
      if (status === "awaiting_input") return announce(recordQuestion(change, state()));
      if (status === "awaiting_approval") return announce(openApproval(change, state()));
      if (before?.status === "awaiting_approval") return announce(closeApproval(keeping, change));
      return announce(change);
    },
    indexes: indexesOf,
    alarms: (run) => ({
      [DUE_SETS.approval]: nextAlarmOf(run),
      [DUE_SETS.notifier]: run.meta.announcedAt,
    }),
    ownedKeys: ({ meta }) => (meta.idempotency ? [meta.idempotency.key] : []),
  };
}
