import { Counter, Histogram } from "prom-client";
import { ENDINGS, hasEnded, type Change, type Run } from "./run.ts";

export const stepSeconds = new Histogram({
  name: "tripmate_step_duration_seconds",
  help: "Time that a worker spent on one attempt at a step",
  labelNames: ["queue", "outcome"],
  buckets: [0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 180, 600],
});

const runsEnded = new Counter({
  name: "tripmate_runs_ended_total",
  help: "Runs that ended, by how",
  labelNames: ["workflow", "status"],
});

const stepsSkipped = new Counter({
  name: "tripmate_steps_skipped_total",
  help: "Optional steps that a run went on without, by why",
  labelNames: ["node", "code"],
});

const tokens = new Counter({
  name: "tripmate_model_tokens_total",
  help: "Model tokens spent, failed attempts included",
  labelNames: ["node", "model", "type"],
});

export const dueErrors = new Counter({
  name: "tripmate_due_errors_total",
  help: "Errors in claiming or handling a due set's entries, which then fall due again",
  labelNames: ["kind"],
});
for (const kind of ["store_outage", "newer_format", "other"]) dueErrors.inc({ kind }, 0);

// A rate cannot see the first event of a series that did not exist before it.
export function startCountingRuns(workflow: string): void {
  for (const status of ENDINGS) runsEnded.inc({ workflow, status }, 0);
}

export function startTimingSteps(queue: string): void {
  for (const outcome of ["completed", "failed", "postponed"]) stepSeconds.zero({ queue, outcome });
}

/** Counts a change that this process committed. */
export function countChange(workflow: string, before: Run, { run, usage }: Change): void {
  if (hasEnded(run) && !hasEnded(before)) runsEnded.inc({ workflow, status: run.status });
  const { node, error } = run.steps.at(-1) ?? {};
  if (error && node === before.node) stepsSkipped.inc({ node, code: error.code });
  if (!usage) return;
  tokens.inc({ node: before.node, model: usage.model, type: "input" }, usage.inputTokens);
  tokens.inc({ node: before.node, model: usage.model, type: "output" }, usage.outputTokens);
}
