import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { DelayedError, type Job } from "bullmq";
import { EagerWorker } from "./eager-worker.ts";
import type { Engine } from "./engine.ts";
import { startTimingSteps } from "./metrics.ts";
import { JobData, queuePrefix } from "./queues.ts";
import { isActive, type Run } from "./run.ts";
import { compileGraph } from "./state-graph.ts";
import { countError, mustWait, type JobClaim } from "./step-errors.ts";
import { runStep, type NodeHandler } from "./step.ts";
import type { Subscriptions } from "./subscriptions.ts";
import { takeOverStep } from "./transitions.ts";
import { queueOf } from "./workflow.ts";

export type { NodeHandler, StepContext } from "./step.ts";

export interface StepWorker {
  /** Finishes the steps in hand. Those still running at `deadline` go back to their queue. */
  drain(deadline: AbortSignal): Promise<void>;
}

interface WorkerParts<State, Meta> {
  engine: Engine<State, Meta>;
  subscriptions: Subscriptions;
  /** No job is taken before this resolves. */
  started?: Promise<void>;
}

const LATER_MS = 2000;
const HAND_BACK_MS = 1000;

async function putBack(job: Job, token: string | undefined, delayMs: number): Promise<never> {
  await job.moveToDelayed(Date.now() + delayMs, token);
  throw new DelayedError();
}

/** Takes the jobs of one queue. `handlers` has an entry for each of that queue's nodes. */
export async function startWorker<State, Meta>(
  { engine, subscriptions, started }: WorkerParts<State, Meta>,
  handlers: Record<string, NodeHandler<State, Meta>>,
): Promise<StepWorker> {
  const { store, policy, log, runs, workflow } = engine;
  const queue = queueOf(workflow.graph, Object.keys(handlers)[0] ?? "");
  const runNode = compileGraph(workflow.graph);
  const inHand = new Map<string, JobData>();
  let outOfTime = false;
  startTimingSteps(queue);

  async function take(job: Job, { id, isOwed }: JobClaim, signal: AbortSignal): Promise<void> {
    let snapshot = await runs.read(id);
    if (snapshot && (snapshot.run.taken || job.stalledCounter > 0)) {
      // Counted before the step runs, in case the step is what kills its workers.
      const counted = await engine.update(snapshot, ({ run }, context) =>
        isOwed(run) ? takeOverStep(run, context) : null,
      );
      snapshot = counted?.snapshot ?? null;
    }
    if (!snapshot) return;
    if (!isOwed(snapshot.run)) return engine.restoreJob(snapshot.run);
    const handler = handlers[job.name];
    if (!handler) throw new Error(`This worker does not implement ${job.name}`);
    await runStep({ engine, runNode, handler, snapshot, signal });
  }

  async function takeOrCount(job: Job, data: JobData, signal: AbortSignal): Promise<void> {
    // After a power loss a job can be ahead of its run, so the node must match as well.
    const isOwed = (run: Run) => isActive(run) && run.seq === data.seq && run.node === job.name;
    const claim = { id: data.run, isOwed };
    try {
      await take(job, claim, signal);
    } catch (err) {
      if (mustWait(err)) throw err;
      log.error({ err, run_id: data.run, job: job.id }, "job failed outside its step");
      await countError(engine, claim, err);
    }
  }

  async function process(job: Job, token?: string, signal?: AbortSignal): Promise<void> {
    // A fetch that was under way when the drain began can still bring a job.
    if (outOfTime) return putBack(job, token, 0);
    const data = JobData.parse(job.data);
    inHand.set(job.id ?? "", data);
    try {
      await takeOrCount(job, data, signal ?? new AbortController().signal);
    } catch (err) {
      if (!mustWait(err)) throw err;
      log.warn({ err, run_id: data.run }, "left a job for later");
      await putBack(job, token, LATER_MS);
    } finally {
      inHand.delete(job.id ?? "");
    }
  }

  const connection = store.connect();
  const worker = new EagerWorker(queue, process, {
    connection,
    autorun: !started,
    prefix: queuePrefix(store, queue),
    concurrency: policy.concurrency,
    lockDuration: policy.lockMs,
    lockRenewTime: policy.lockMs / 4,
    stalledInterval: Math.ceil(policy.lockMs / 4),
    // The run counts lost workers itself; BullMQ would drop the job without telling anyone.
    maxStalledCount: 1_000_000,
    runRetryDelay: 1000,
    // The store has checked the version, and this check fails where INFO is denied.
    skipVersionCheck: true,
    // So that a rate limit which an operator lifts stops holding jobs within a second.
    maximumRateLimitDelay: 1000,
  });
  worker.on("error", (err) => log.debug({ err, queue }, "queue error"));
  worker.on("failed", (job, err) =>
    log.error({ err, job: job?.id }, "dropped a job whose run cannot be read or written"),
  );
  worker.on("lockRenewalFailed", (jobIds) => jobIds.forEach((id) => worker.cancelJob(id)));

  async function abortIfUnwanted(jobId: string, { run, seq }: JobData): Promise<void> {
    if ((await runs.read(run))?.run.seq !== seq) worker.cancelJob(jobId);
  }
  const stopListening = subscriptions.listen(runs.keys.aborts, (runId) => {
    for (const [jobId, data] of inHand) {
      if (runId === data.run) worker.cancelJob(jobId);
      else if (runId === null) abortIfUnwanted(jobId, data).catch(() => undefined);
    }
  });
  const stopBeingCounted = subscriptions.listen(runs.keys.workers(queue), () => undefined);
  await worker.waitUntilReady();
  started
    ?.then(() => worker.run())
    .catch((err: unknown) => log.debug({ err, queue }, "queue error"));

  return {
    async drain(deadline) {
      // `close()` never returns while Redis is down, so the wait is ours to bound.
      const paused = worker.pause().catch(() => undefined);
      const idleAndCutOff = inHand.size === 0 && store.redis.status !== "ready";
      if (!deadline.aborted && !idleAndCutOff) {
        await Promise.race([paused, once(deadline, "abort")]);
      }
      outOfTime = true;
      worker.cancelAllJobs();
      await Promise.race([paused, sleep(HAND_BACK_MS, null, { ref: false })]);
      stopListening();
      stopBeingCounted();
      await Promise.race([worker.close(true), sleep(HAND_BACK_MS, null, { ref: false })]);
      connection.disconnect();
    },
  };
}
