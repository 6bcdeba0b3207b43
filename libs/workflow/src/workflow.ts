import { WebhookEventType, type TripState } from "@tripmate/contracts";
import { hasEnded, type Change, type Workflow } from "@tripmate/engine";
import type { Env, Keyspace } from "@tripmate/platform";
import { spendOf } from "@tripmate/travel/spend";
import { editApproval } from "./approval-changes.ts";
import { openApproval } from "./approval-opening.ts";
import { approvalAlarmOf } from "./approval-terms.ts";
import { approveByPolicy } from "./automatic-approval.ts";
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

type TripChange = Change<TripMeta>;

function recordFinalTotal(change: TripChange, { plan }: TripState): TripChange {
  const meta = { ...change.run.meta, finalTotal: plan ? spendOf(plan) : undefined };
  return { ...change, run: { ...change.run, meta } };
}

/** Adds what follows from a run's new status. */
function enterStatus(change: TripChange, before: TripRun | null, state: () => TripState) {
  const { status, readyAt } = change.run;
  if (status === before?.status) return change;
  if (status === "awaiting_input") return recordQuestion(change, state());
  if (status === "awaiting_approval") {
    return approveByPolicy(openApproval(change, state()), state());
  }
  if (status === "completed") return recordFinalTotal(change, state());
  const cancelsApproval = status === "cancelled" && before?.status === "awaiting_approval";
  if (!cancelsApproval) return change;
  const { cancelledBy } = change.run.meta;
  return editApproval(change, { status, closedAt: readyAt, cancelledBy });
}

/** Keeps the record of each approval that the change closes. */
function keepDecisions(keeping: DecisionKeeping, change: TripChange, before: TripRun | null) {
  const wasOpen = (at: number) => (before?.meta.approvals[at]?.status ?? "pending") === "pending";
  const kept = change.run.meta.approvals
    .filter(({ status }, at) => status !== "pending" && wasOpen(at))
    .map((approval) => keepDecision(keeping, change.run, approval));
  return { ...change, writes: [...(change.writes ?? []), ...kept] };
}

/** Sets the notifier's alarm, always to a new time so that one already claimed rings again. */
function announce(change: TripChange): TripChange {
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
    extend: (change, { before, state }) =>
      announce(keepDecisions(keeping, enterStatus(change, before, state), before)),
    indexes: indexesOf,
    alarms: (run) => ({
      [DUE_SETS.approval]: nextAlarmOf(run),
      [DUE_SETS.notifier]: run.meta.announcedAt,
    }),
    ownedKeys: ({ meta }) => (meta.idempotency ? [meta.idempotency.key] : []),
  };
}
