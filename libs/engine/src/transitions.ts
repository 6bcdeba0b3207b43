// The run's state machine. Each function is pure: it takes the run as read and gives the change
// to commit. The caller checks that the run is in a status from which the transition may start.
import { Failure } from "@tripmate/platform";
import type { Policy } from "./policy.ts";
import {
  addUsage,
  type Change,
  type Ending,
  type Pause,
  type Run,
  type Step,
  type Usage,
} from "./run.ts";
import type { Graph } from "./workflow.ts";

export interface TransitionContext {
  now: number;
  policy: Policy;
}

/** Where the graph stopped after running one work node. */
export type StepExit = { next: string } | { parkedAt: string; status: Pause } | { end: Ending };

export const RUN_DAMAGED = "run_damaged";

/** Fails the run at once, even at an optional step: what is stored cannot be trusted. */
export const damagedRun = (message: string) =>
  new Failure(RUN_DAMAGED, message, { kind: "give_up" });

function openStep({ steps }: Run): Step | undefined {
  const last = steps.at(-1);
  const isOver = last?.status === "completed" || last?.status === "cancelled" || last?.error;
  return isOver ? undefined : last;
}

function withLastStep<Meta>(run: Run<Meta>, fields: Partial<Step>): Run<Meta> {
  const last = run.steps.at(-1);
  return last ? { ...run, steps: run.steps.with(-1, { ...last, ...fields }) } : run;
}

/** Makes a new job the one that is owed. */
function owing<Meta>(run: Run<Meta>, node: string, readyAt: number): Run<Meta> {
  return { ...run, seq: run.seq + 1, node, readyAt, taken: false };
}

function after<Next extends Change>(events: Change["events"], change: Next): Next {
  return { ...change, events: [...events, ...change.events] };
}

export function createRun<Meta>(
  identity: Pick<Run<Meta>, "id" | "tenant" | "node" | "meta" | "traceparent">,
  { now }: TransitionContext,
): Change<Meta> {
  const run: Run<Meta> = {
    ...identity,
    seq: 0,
    status: "queued",
    readyAt: now,
    taken: false,
    failures: 0,
    crashes: 0,
    answer: null,
    steps: [],
    error: null,
    createdAt: now,
    updatedAt: now,
    expiresAt: null,
  };
  return { run, events: [{ type: "run.queued", at: now }] };
}

/** From any status that has not ended. */
export function endRun<Meta>(
  run: Run<Meta>,
  ending: Ending,
  context: TransitionContext,
): Change<Meta> {
  const { now, policy } = context;
  const status = ending === "failed" ? "failed" : ending === "rejected" ? "completed" : "cancelled";
  const closed = openStep(run) ? withLastStep(run, { status, endedAt: now }) : run;
  return {
    run: { ...owing(closed, run.node, now), status: ending, expiresAt: now + policy.retentionMs },
    events: [
      { type: `run.${ending}`, at: now, ...(run.error && { data: { code: run.error.code } }) },
    ],
  };
}

/** From an active run. If its step was begun already, the worker that began it was lost. */
export function beginStep<Meta>(run: Run<Meta>, context: TransitionContext): Change<Meta> {
  const { now, policy } = context;
  const crashes = run.crashes + Number(run.taken);
  if (crashes >= policy.maxCrashes) {
    const message = `${crashes} workers stopped while running this step.`;
    return failStep(run, { code: "worker_lost", message, remedy: { kind: "give_up" } }, context);
  }
  const open = openStep(run);
  const attempts = (open?.attempts ?? 0) + 1;
  const step: Step = open
    ? { ...open, status: "running", attempts, endedAt: undefined }
    : { node: run.node, status: "running", attempts, startedAt: now };
  const steps = open ? run.steps.with(-1, step) : [...run.steps, step];

  const events: Change["events"] =
    run.status === "queued" ? [{ type: "run.running", at: now }] : [];
  // A postponed attempt goes on silently, so that a long rate limit does not grow the history.
  if (open?.status !== "waiting") {
    events.push({ type: "step.started", at: now, data: { step: run.node, attempt: attempts } });
  }
  return { run: { ...run, status: "running", taken: true, crashes, steps }, events };
}

/** From an active run whose step a worker began at `context.now`, whether or not it committed that. */
export function onceBegun<Meta, Next extends Change<Meta>>(
  run: Run<Meta>,
  context: TransitionContext,
  transition: (begun: Run<Meta>) => Next,
): Next {
  if (run.taken) return transition(run);
  const begun = beginStep(run, context);
  return after(begun.events, transition(begun.run));
}

/** From an active run whose job has come from a worker that was lost. */
export function takeOverStep<Meta>(run: Run<Meta>, context: TransitionContext): Change<Meta> {
  return onceBegun(run, context, (abandoned) => beginStep(abandoned, context));
}

/** From a run whose step was begun. */
export function completeStep<Meta>(
  run: Run<Meta>,
  exit: StepExit,
  context: TransitionContext,
): Change<Meta> {
  const { now } = context;
  const events = [{ type: "step.completed", at: now, data: { step: run.node } }];
  const done = {
    ...withLastStep(run, { status: "completed", endedAt: now }),
    failures: 0,
    crashes: 0,
    answer: null,
  };
  if ("next" in exit) return { run: owing(done, exit.next, now), events };
  if ("end" in exit) return after(events, endRun(done, exit.end, context));

  const pause: Step = { node: exit.parkedAt, status: "waiting", attempts: 1, startedAt: now };
  return after(events, {
    run: {
      ...owing(done, pause.node, now),
      status: exit.status,
      steps: [...done.steps, pause],
    },
    events: [{ type: `run.${exit.status}`, at: now }],
  });
}

/** From a run whose step was begun. `jitter`, from 0 to 1, spreads retries out. */
export function failStep<Meta>(
  run: Run<Meta>,
  { code, message, remedy }: Pick<Failure, "code" | "message" | "remedy">,
  context: TransitionContext,
  jitter = 0,
): Change<Meta> {
  const { now, policy } = context;
  const { attempts = 1, startedAt = now } = openStep(run) ?? {};
  if (remedy.kind === "postpone" && now + remedy.delayMs - startedAt < policy.patienceMs) {
    const waiting = withLastStep(run, { status: "waiting", attempts: attempts - 1 });
    const delay = Math.round(remedy.delayMs * (1 + jitter / 4));
    return { run: owing(waiting, run.node, now + delay), events: [] };
  }

  const failures = run.failures + 1;
  const again = remedy.kind !== "give_up" && failures < policy.maxFailures;
  const data = { step: run.node, attempt: attempts, code, will_retry: again };
  const events = [{ type: "step.failed", at: now, data }];
  if (!again) {
    return after(
      events,
      endRun({ ...run, error: { code, message, step: run.node } }, "failed", context),
    );
  }
  const ceiling = Math.min(policy.retryBaseMs * 2 ** run.failures, policy.maxRetryMs);
  const readyAt = now + Math.round((ceiling * (1 + jitter)) / 2);
  return {
    run: { ...owing(withLastStep(run, { status: "failed" }), run.node, readyAt), failures },
    events,
  };
}

/** From a change that fails the run: only its step fails, and the run goes on at `next`. */
export function skipStep<Meta>(
  change: Change<Meta>,
  next: string,
  { now }: TransitionContext,
): Change<Meta> {
  const { run, events } = change;
  const { code = "", message = "" } = run.error ?? {};
  const failed = withLastStep(run, { error: { code, message } });
  const afresh = { failures: 0, crashes: 0, error: null, expiresAt: null };
  return {
    ...change,
    run: { ...owing(failed, next, now), ...afresh, status: "running" },
    events: events.filter(({ type }) => type !== "run.failed"),
  };
}

/** From a parked run. `answer` is the update to its state, which decides whose job is owed. */
export function resumeRun<State, Meta>(
  { run, state }: { run: Run<Meta>; state: () => State },
  { graph, answer }: { graph: Graph<State>; answer: Partial<State> },
  { now }: Pick<TransitionContext, "now">,
): Change<Meta> {
  const node = graph.nodes[run.node]?.next({ ...state(), ...answer });
  if (typeof node !== "string") throw new Error(`${run.node} does not lead to a work node`);
  const answered = withLastStep(run, { status: "completed", endedAt: now });
  return {
    run: { ...owing(answered, node, now), status: "running", answer },
    events: [{ type: "run.running", at: now }],
  };
}

/** From a failed run, which goes on at the step that failed. */
export function retryRun<Meta>(run: Run<Meta>, { now }: TransitionContext): Change<Meta> {
  const afresh = { failures: 0, crashes: 0, error: null, expiresAt: null };
  return {
    run: {
      ...owing(withLastStep(run, { startedAt: now }), run.node, now),
      ...afresh,
      status: "queued",
    },
    events: [{ type: "run.queued", at: now }],
  };
}

/** From a change that leaves the run ended: goes through the graph again, keeping the state. */
export function reopenRun<Meta>(
  change: Change<Meta>,
  { node, traceparent }: Pick<Run, "node" | "traceparent">,
): Change<Meta> {
  const { run } = change;
  const afresh = { steps: [], failures: 0, crashes: 0, answer: null, error: null, expiresAt: null };
  return {
    ...change,
    run: { ...owing(run, node, run.readyAt), ...afresh, status: "queued", traceparent },
    rewind: true,
  };
}

/** In any status: an attempt that lost its race has still spent its tokens. */
export function chargeStep<Meta>(change: Change<Meta>, index: number, usage: Usage): Change<Meta> {
  const steps = change.run.steps.map((step, at) =>
    at === index ? { ...step, usage: addUsage(step.usage, usage) } : step,
  );
  return { ...change, run: { ...change.run, steps }, usage };
}
