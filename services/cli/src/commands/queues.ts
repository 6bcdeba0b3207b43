import { QUEUE_ROUTES, type QueueStatus } from "@tripmate/contracts";
import type { Env } from "@tripmate/platform";
import { withQueues } from "../fleet/queues.ts";
import { printJson, printPage, printTable, type Columns } from "../terminal/result.ts";
import { parseOptions, type JsonOption, type ListOptions } from "./options.ts";
import { parseLimits, type LimitOptions } from "./queue-limits.ts";

export interface FailureOptions extends ListOptions {
  readonly code?: string;
  readonly tenant?: string;
  readonly runId?: string;
}

const COLUMNS: Columns<QueueStatus> = {
  QUEUE: (queue) => queue.name,
  STATE: (queue) => (queue.paused ? "paused" : "open"),
  WORKERS: (queue) => String(queue.workers),
  WAITING: (queue) => String(queue.waiting),
  ACTIVE: (queue) => String(queue.active),
  DELAYED: (queue) => String(queue.delayed),
  OLDEST: (queue) => `${Math.round(queue.oldest_wait_seconds)}s`,
  FAILED: (queue) => String(queue.failed_runs),
  CONCURRENCY: (queue) => String(queue.concurrency ?? "-"),
  RATE: ({ rate_limit: rate }) => (rate ? `${rate.jobs}/${rate.per_seconds}s` : "-"),
};

/** A run's steps spell the same names with an underscore. */
const queueName = (typed: string) => typed.trim().toLowerCase().replaceAll("_", "-");

function printQueue(queue: QueueStatus, { json }: JsonOption): void {
  if (json) printJson(queue);
  else printTable([queue], COLUMNS);
}

export async function show(options: JsonOption, env: Env): Promise<void> {
  const data = await withQueues(env, (queues) => queues.list());
  printPage({ data, next_cursor: null }, options, COLUMNS);
}

export async function pause(name: string, options: JsonOption, env: Env): Promise<void> {
  printQueue(await withQueues(env, (queues) => queues.pause(queueName(name))), options);
}

export async function resume(name: string, options: JsonOption, env: Env): Promise<void> {
  printQueue(await withQueues(env, (queues) => queues.resume(queueName(name))), options);
}

export async function limit(name: string, options: LimitOptions & JsonOption, env: Env) {
  const limits = parseLimits(options);
  printQueue(await withQueues(env, (queues) => queues.limit(queueName(name), limits)), options);
}

const queryOf = ({ limit, cursor, code, tenant, runId }: FailureOptions) => ({
  limit,
  cursor,
  code,
  tenant,
  run_id: runId,
});

export async function failures(name: string, options: FailureOptions, env: Env): Promise<void> {
  const query = parseOptions(QUEUE_ROUTES.listFailures.query, queryOf(options));
  printPage(await withQueues(env, (queues) => queues.failures(queueName(name), query)), options, {
    RUN: (failure) => failure.run_id,
    TENANT: (failure) => failure.tenant,
    FAILED: (failure) => failure.failed_at,
    CODE: (failure) => failure.code,
    MESSAGE: (failure) => failure.message,
  });
}

/** Pages go from new to old, so a run that fails again at once is not retried twice. */
export async function retry(name: string, options: FailureOptions, env: Env): Promise<void> {
  const query = parseOptions(QUEUE_ROUTES.retryFailed.query, queryOf(options));
  const retried = await withQueues(env, async (queues) => {
    let total = 0;
    let cursor: string | undefined;
    do {
      const page = await queues.retry(queueName(name), { ...query, cursor });
      total += page.retried;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
    return total;
  });
  if (options.json) printJson({ retried });
  else console.log(`Retried ${retried} ${retried === 1 ? "run" : "runs"}.`);
}
