import { USUAL_WEBHOOK_EVENTS } from "@tripmate/contracts";
import { auditRun } from "./audit-run.ts";
import { auditThread } from "./audit-thread.ts";
import type { Finding, History } from "./history.ts";

function* checkRuns({ promised, recorded, lost }: History): Generator<Finding> {
  const unclaimed = new Map(recorded.map((run) => [run.id, run]));
  for (const promise of promised) {
    const run = unclaimed.get(promise.runId ?? "");
    if (!run) {
      const fate = promise.runId ? "was accepted and is gone" : "was never accepted";
      yield { rule: "every_run_ends", detail: `${promise.externalId} ${fate}` };
      continue;
    }
    unclaimed.delete(run.id);
    for (const finding of auditRun(run, promise, lost)) {
      yield { ...finding, detail: `${run.id} (${promise.externalId}): ${finding.detail}` };
    }
  }
  for (const { id, external_id } of unclaimed.values()) {
    yield { rule: "one_run_per_request", detail: `${id} (${external_id ?? ""}) has no caller` };
  }
}

function* checkUndone({ promised, lost }: History): Generator<Finding> {
  for (const { runId, event } of promised.flatMap(({ undone }) => undone)) {
    if (event === null) {
      const detail = `${runId} was accepted and then not found`;
      yield { rule: "every_run_kept", detail, lostInFailover: lost.created.includes(runId) };
    } else {
      const lostInFailover = lost.events.some((one) => one.runId === runId && one.type === event);
      yield { rule: "nothing_undone", detail: `${runId} went back on ${event}`, lostInFailover };
    }
  }
}

function* checkThreads({ promisedThreads, recordedThreads, lost }: History): Generator<Finding> {
  const unclaimed = new Map(recordedThreads.map((thread) => [thread.id, thread]));
  for (const promise of promisedThreads) {
    const id = promise.threadId ?? "";
    for (const finding of auditThread(unclaimed.get(id), promise, lost)) {
      yield { ...finding, detail: `${id} (${promise.name}): ${finding.detail}` };
    }
    unclaimed.delete(id);
  }
  for (const id of unclaimed.keys()) {
    yield { rule: "one_thread_per_request", detail: `${id} has no caller` };
  }
}

function* checkWebhooks({ recorded, webhooks, lost }: History): Generator<Finding> {
  const label = ({ id, type }: History["webhooks"][number]) => `${id} (${type})`;
  const events = recorded.flatMap((run) => run.events);
  const owed = new Set(
    events.filter(({ type }) => USUAL_WEBHOOK_EVENTS.some((usual) => usual === type)).map(label),
  );
  const received = new Set(webhooks.map(label));
  const undone = new Set(lost.events.map(label));
  for (const event of owed) {
    if (!received.has(event)) yield { rule: "every_webhook_delivered", detail: event };
  }
  for (const event of received) {
    if (owed.has(event)) continue;
    yield { rule: "no_webhook_invented", detail: event, lostInFailover: undone.has(event) };
  }
}

/** A receiver may take an event once more for each logged attempt whose success went unheard. */
function* checkRepeats({ webhooks, deliveries, lost }: History): Generator<Finding> {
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
    const unlogged = lost.attempts.filter((eventId) => eventId === id).length;
    const lostInFailover = repeats <= causes.length + unlogged;
    yield { rule: "every_repeat_explained", detail, lostInFailover };
  }
}

/** Every promise that a history breaks. Pure. */
export function audit(history: History): Finding[] {
  return [
    ...checkRuns(history),
    ...checkUndone(history),
    ...checkThreads(history),
    ...checkWebhooks(history),
    ...checkRepeats(history),
    ...history.leftovers.map((detail) => ({ rule: "nothing_left_over", detail })),
    ...history.surprises.map((detail) => ({ rule: "no_surprises", detail })),
  ];
}
