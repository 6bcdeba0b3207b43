import type { FailedRun, FailureQuery, QueueLimits, QueueStatus } from "@tripmate/contracts";
import { readRunPage, type Queues } from "@tripmate/engine";
import { notFound } from "@tripmate/http/problem";
import { INDEX, iso } from "@tripmate/workflow";
import { readFleetQueues, readQueueStatus, type Engines, type FleetQueue } from "./queue-status.ts";

/** What an operator can do to the queues, through the API or on Redis itself. */
export interface QueueAdmin {
  list(): Promise<QueueStatus[]>;
  pause(name: string): Promise<QueueStatus>;
  resume(name: string): Promise<QueueStatus>;
  limit(name: string, limits: QueueLimits): Promise<QueueStatus>;
  failures(
    name: string,
    page: FailureQuery,
  ): Promise<{ data: FailedRun[]; next_cursor: string | null }>;
  retry(name: string, page: FailureQuery): Promise<{ retried: number; next_cursor: string | null }>;
}

type Jobs = ReturnType<Queues["named"]>;

async function setLimits(jobs: Jobs, { concurrency, rate_limit }: QueueLimits) {
  if (concurrency) await jobs.setGlobalConcurrency(concurrency);
  if (concurrency === null) await jobs.removeGlobalConcurrency();
  if (rate_limit) await jobs.setGlobalRateLimit(rate_limit.jobs, rate_limit.per_seconds * 1000);
  if (rate_limit === null) await jobs.removeGlobalRateLimit();
}

export function createQueueAdmin(engines: Engines): QueueAdmin {
  const { trips } = engines;

  async function queueNamed(name: string): Promise<FleetQueue> {
    const queues = await readFleetQueues(engines);
    const queue = queues.find((each) => each.name === name);
    if (queue) return queue;
    throw notFound(`queue. The queues are ${queues.map((each) => each.name).join(", ")}`);
  }

  async function change(name: string, act: (jobs: Jobs) => Promise<void>) {
    const queue = await queueNamed(name);
    await act(queue.engine.queues.named(name));
    return readQueueStatus(queue);
  }

  async function failures(name: string, { code, tenant, run_id, ...paging }: FailureQuery) {
    const { nodes } = await queueNamed(name);

    async function readIfWanted(id: string): Promise<FailedRun | null> {
      const run = await trips.runs.readRecord(id);
      if (!run?.error || !nodes.includes(run.node)) return null;
      if ((code && run.error.code !== code) || (tenant && run.tenant !== tenant)) return null;
      const { step, ...error } = run.error;
      return { run_id: id, tenant: run.tenant, ...error, failed_at: iso(run.readyAt) };
    }

    if (run_id) {
      const failure = await readIfWanted(run_id);
      return { data: failure ? [failure] : [], next_cursor: null };
    }
    const index = INDEX.failedAt(name);
    const { found, next } = await readRunPage(trips.runs, index, paging, readIfWanted);
    return { data: found, next_cursor: next };
  }

  return {
    list: async () => Promise.all((await readFleetQueues(engines)).map(readQueueStatus)),
    pause: (name) => change(name, (jobs) => jobs.pause()),
    resume: (name) => change(name, (jobs) => jobs.resume()),
    limit: (name, limits) => change(name, (jobs) => setLimits(jobs, limits)),
    failures,
    async retry(name, query) {
      const { data, next_cursor } = await failures(name, query);
      const results = await Promise.all(data.map(({ run_id }) => trips.retry(run_id)));
      return { retried: results.filter((result) => result?.changed).length, next_cursor };
    },
  };
}
