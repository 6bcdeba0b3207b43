import { setTimeout as sleep } from "node:timers/promises";
import { SpanKind, SpanStatusCode, type Span } from "@opentelemetry/api";
import { abortable, Failure, isStoreOutage, type Logger } from "@tripmate/platform";
import { limitAttempt } from "./attempt-limit.ts";
import type { Engine, Proposal } from "./engine.ts";
import { stepSeconds } from "./metrics.ts";
import type { Snapshot } from "./run-store.ts";
import { addUsage, owesSameJob, type Run, type Usage } from "./run.ts";
import type { compileGraph, StepResult } from "./state-graph.ts";
import { asFailure, mustWait } from "./step-errors.ts";
import { StepStart } from "./step-start.ts";
import { inRunTrace } from "./trace-context.ts";
import {
  chargeStep,
  completeStep,
  failStep,
  onceBegun,
  type TransitionContext,
} from "./transitions.ts";
import { queueOf } from "./workflow.ts";

/** What one attempt at a step may use. */
export interface StepContext<Meta> {
  run: Run<Meta>;
  log: Logger;
  /** Aborts when the run is cancelled, the job is lost, time is up, or the process must stop. */
  signal: AbortSignal;
  recordUsage: (usage: Usage) => void;
  /** Adds an event to the run's history without committing anything. It may be lost. */
  report: (type: string, data: Record<string, unknown>) => Promise<void>;
}

/** Gives the fields of the state to replace. It runs at least once for each step. */
export type NodeHandler<State, Meta> = (
  state: State,
  step: StepContext<Meta>,
) => Promise<Partial<State>>;

export interface Attempt<State, Meta> {
  engine: Engine<State, Meta>;
  runNode: ReturnType<typeof compileGraph<State>>;
  handler: NodeHandler<State, Meta>;
  /** The run, which is owed this step. */
  snapshot: Snapshot<State, Meta>;
  signal: AbortSignal;
}

const COMMIT_TRIES = 120;
const COMMIT_PAUSE_MS = 500;

/** A finished step may have cost minutes and money, so its commit outlasts a Redis restart. */
async function throughOutage<Result>(write: () => Promise<Result>): Promise<Result> {
  for (let tries = 1; ; tries += 1) {
    try {
      return await write();
    } catch (error) {
      if (!isStoreOutage(error) || tries === COMMIT_TRIES) throw error;
      await sleep(COMMIT_PAUSE_MS, null, { ref: false });
    }
  }
}

async function settle<State, Meta>(
  engine: Engine<State, Meta>,
  stepStart: StepStart<State, Meta>,
  outcome: StepResult<State> | Failure,
  usage: Usage | undefined,
) {
  const latest = await stepStart.close();
  const mine = stepStart.run;
  const conclude = (run: Run<Meta>, context: TransitionContext): Proposal<State, Meta> | null => {
    if (!owesSameJob(run, mine)) return null;
    // A worker that took the job over decides for itself whether the step fails.
    if (outcome instanceof Failure && run.crashes > mine.crashes) return null;
    return onceBegun(run, { ...context, now: stepStart.at }, (begun) =>
      outcome instanceof Failure
        ? failStep(begun, outcome, context, Math.random())
        : { ...completeStep(begun, outcome.exit, context), graph: outcome },
    );
  };
  let unsure = false;
  return throughOutage(() => {
    // After a timeout the first commit may have landed, and its usage with it.
    const chargeIfLost = !unsure;
    unsure = true;
    return engine.update(latest, ({ run }, context) => {
      const change = conclude(run, context);
      if (!usage || (!change && !chargeIfLost)) return change;
      return chargeStep(change ?? { run, events: [] }, mine.steps.length - 1, usage);
    });
  });
}

function reportFailure(failure: Failure, log: Logger, span: Span): void {
  const { code, remedy } = failure;
  span.setStatus({ code: SpanStatusCode.ERROR }).setAttribute("error.type", code);
  const err = code === "internal_error" ? failure.cause : failure.message;
  log[remedy.kind === "postpone" ? "info" : "warn"]({ err, code }, "step did not complete");
}

async function attemptStep<State, Meta>(attempt: Attempt<State, Meta>, span: Span): Promise<void> {
  const { engine, runNode, handler, snapshot } = attempt;
  const stopTimer = stepSeconds.startTimer({
    queue: queueOf(engine.workflow.graph, snapshot.run.node),
  });
  const stepStart = new StepStart(engine, snapshot);
  const { signal, clear } = limitAttempt(attempt.signal, engine.policy.stepTimeoutMs);
  const { run } = stepStart;
  const log = engine.log.child({ step: run.node });
  let usage: Usage | undefined;
  const step: StepContext<Meta> = {
    run,
    log,
    signal,
    recordUsage: (spent) => (usage = addUsage(usage, spent)),
    async report(type, data) {
      if (!(await stepStart.commit())) return;
      await engine.runs.append(run, { type, at: Date.now(), data }).catch(() => undefined);
    },
  };

  const outcome = await runNode(snapshot, (state) => abortable(handler(state, step), signal))
    .then((result) => {
      engine.runs.checkState(result.state);
      return result;
    })
    .catch((error: unknown) => asFailure(signal.aborted ? signal.reason : error));
  clear();
  if (outcome instanceof Failure) {
    stopTimer({ outcome: outcome.remedy.kind === "postpone" ? "postponed" : "failed" });
    reportFailure(outcome, log, span);
  } else {
    log.info({ seconds: stopTimer({ outcome: "completed" }) }, "step completed");
  }
  try {
    await settle(engine, stepStart, outcome, usage);
  } catch (error) {
    if (mustWait(error) || outcome instanceof Failure) throw error;
    // A result that cannot be stored is a failed attempt, and its tokens were still spent.
    const failure = asFailure(error);
    reportFailure(failure, log, span);
    await settle(engine, stepStart, failure, usage);
  }
}

/** Runs a step in the run's trace, and commits how it went. */
export function runStep<State, Meta>(attempt: Attempt<State, Meta>): Promise<void> {
  const { run } = attempt.snapshot;
  const { id, seq, node } = run;
  const queue = queueOf(attempt.engine.workflow.graph, node);
  const attributes = {
    "messaging.system.name": "bullmq",
    "messaging.operation.type": "process",
    "messaging.destination.name": queue,
    "messaging.message.id": `${id}-${seq}`,
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": node,
    "gen_ai.conversation.id": run.id,
  };
  const options = { name: `process ${queue}`, kind: SpanKind.CONSUMER, attributes };
  return inRunTrace(run, options, (span) => attemptStep(attempt, span));
}
