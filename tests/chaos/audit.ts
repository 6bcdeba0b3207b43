import { USUAL_WEBHOOK_EVENTS } from "@tripmate/contracts";
import { auditRun, type Violation } from "./audit-run.ts";
import type { History } from "./history.ts";

function* checkRuns({ promised, recorded }: History): Generator<Violation> {
  const unclaimed = new Map(recorded.map((run) => [run.id, run]));
  for (const promise of promised) {
    const run = unclaimed.get(promise.runId ?? "");
    if (!run) {
      const fate = promise.runId ? "was accepted and is gone" : "was never accepted";
      yield { rule: "every_run_ends", detail: `${promise.externalId} ${fate}` };
      continue;
    }
    unclaimed.delete(run.id);
    for (const { rule, detail } of auditRun(run, promise)) {
      yield { rule, detail: `${run.id} (${promise.externalId}): ${detail}` };
    }
  }
  for (const { id, external_id } of unclaimed.values()) {
    yield { rule: "one_run_per_request", detail: `${id} (${external_id ?? ""}) has no caller` };
  }
}

function* checkWebhooks({ recorded, webhooks }: History): Generator<Violation> {
  const label = ({ id, type }: History["webhooks"][number]) => `${id} (${type})`;
  const events = recorded.flatMap((run) => run.events);
  const owed = new Set(
    events.filter(({ type }) => USUAL_WEBHOOK_EVENTS.some((usual) => usual === type)).map(label),
  );
  const received = new Set(webhooks.map(label));
  for (const event of owed) {
    if (!received.has(event)) yield { rule: "every_webhook_delivered", detail: event };
  }
  for (const event of received) {
    if (!owed.has(event)) yield { rule: "no_webhook_invented", detail: event };
  }
}

/** A receiver may take an event once more for each logged attempt whose success went unheard. */
function* checkRepeats({ webhooks, deliveries }: History): Generator<Violation> {
  const attemptsAt = new Map(deliveries.map(({ event_id, attempts }) => [event_id, attempts]));
  const repeatsOf = new Map<string, number>();
  for (const { id } of webhooks) repeatsOf.set(id, (repeatsOf.get(id) ?? -1) + 1);
  for (const [id, repeats] of repeatsOf) {
    const attempts = attemptsAt.get(id) ?? [];
    const causes = attempts.filter(({ error }, at) => {
      const next = attempts[at + 1];
      // The attempt after a late outcome is not listed if its own outcome was lost.
      return next ? error !== null || next.redelivery : error === "outcome_late";
    });
    if (repeats <= causes.length) continue;
    const detail = `${id} was repeated ${repeats} times, and the log explains ${causes.length}`;
    yield { rule: "every_repeat_explained", detail };
  }
}

/** Every promise that a history breaks. Pure. */
export function audit(history: History): Violation[] {
  return [
    ...checkRuns(history),
    ...checkWebhooks(history),
    ...checkRepeats(history),
    ...history.leftovers.map((detail) => ({ rule: "nothing_left_over", detail })),
    ...history.surprises.map((detail) => ({ rule: "no_surprises", detail })),
  ];
}
