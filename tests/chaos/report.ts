// The figures of one history.
import { audit } from "./audit.ts";
import { countTakeovers } from "./evidence.ts";
import type { Finding, History, Lost } from "./history.ts";
import { Tally } from "./tally.ts";

export interface Summary {
  endings: Record<string, number>;
  counts: Record<string, number>;
  /** What failovers took away, whether or not anybody noticed. */
  lostWrites: Record<string, number>;
  /** By rule, the findings that those writes explain. */
  countedApart: Record<string, number>;
  violations: Finding[];
}

export const mergeLosses = (losses: Lost[]): Lost => ({
  created: losses.flatMap(({ created }) => created),
  events: losses.flatMap(({ events }) => events),
  messages: losses.flatMap(({ messages }) => messages),
  attempts: losses.flatMap(({ attempts }) => attempts),
});

function countEach(names: string[]): Record<string, number> {
  const tally = new Tally();
  for (const name of names) tally.add(name);
  return tally.read();
}

function countLost({ created, events, messages, attempts }: Lost) {
  return countEach([
    ...created.map((id) => (id.startsWith("run_") ? "new runs" : "new threads")),
    ...events.map(({ type }) => `events: ${type}`),
    ...messages.map(() => "messages"),
    ...attempts.map(() => "webhook attempts"),
  ]);
}

export function summarize(history: History, counts: Tally): Summary {
  const { recorded, recordedThreads, webhooks } = history;
  for (const run of recorded) {
    const steps = run.events.filter(({ type }) => type === "step.completed");
    counts.add("steps committed", steps.length);
    counts.add("steps taken over", countTakeovers(run));
  }
  const messages = recordedThreads.flatMap((thread) => thread.messages);
  counts.add("threads", recordedThreads.length);
  counts.add("messages answered", messages.filter(({ role }) => role === "assistant").length);
  const distinct = new Set(webhooks.map(({ id }) => id)).size;
  counts.add("webhooks delivered", distinct);
  counts.add("webhooks repeated", webhooks.length - distinct);

  const findings = audit(history);
  const apart = findings.filter(({ lostInFailover }) => lostInFailover);
  return {
    endings: countEach(recorded.map(({ status }) => status)),
    counts: counts.read(),
    lostWrites: countLost(history.lost),
    countedApart: countEach(apart.map(({ rule }) => rule)),
    violations: findings.filter(({ lostInFailover }) => !lostInFailover),
  };
}
