import { QUEUE_ROUTES, type FailedRun } from "@tripmate/contracts";
import { readPage, type Paging } from "@tripmate/engine";
import { notFound, type Api } from "@tripmate/http";
import type { Host } from "@tripmate/platform";
import { INDEX, iso, openTripEngine } from "@tripmate/workflow";
import { openFleetQueues, readQueueStatus, type FleetQueue } from "./queue-status.ts";

export function addQueueRoutes(api: Api, host: Host): void {
  const trips = host.shared(openTripEngine);
  const queues = host.shared(openFleetQueues);
  const statusOf = (queue: FleetQueue) => readQueueStatus(host.store, queue);

  function queueNamed(name: string): FleetQueue {
    const queue = queues.find((each) => each.name === name);
    if (!queue)
      throw notFound(`queue. The queues are ${queues.map((each) => each.name).join(", ")}`);
    return queue;
  }

  function readFailures(name: string, { code, ...paging }: Paging & { code?: string | undefined }) {
    const index = trips.runs.keys.index(INDEX.failedAt(queueNamed(name).name));
    return readPage(host.store, index, paging, async (id): Promise<FailedRun | null> => {
      const run = await trips.runs.readRecord(id);
      if (!run?.error || (code && run.error.code !== code)) return null;
      const { step, ...error } = run.error;
      return { run_id: id, tenant: run.tenant, ...error, failed_at: iso(run.readyAt) };
    });
  }

  api.route(QUEUE_ROUTES.listQueues, async () => ({
    data: await Promise.all(queues.map(statusOf)),
    next_cursor: null,
  }));

  api.route(QUEUE_ROUTES.pauseQueue, async ({ params }) => {
    const queue = queueNamed(params.name);
    await queue.jobs.pause();
    return statusOf(queue);
  });

  api.route(QUEUE_ROUTES.resumeQueue, async ({ params }) => {
    const queue = queueNamed(params.name);
    await queue.jobs.resume();
    return statusOf(queue);
  });

  api.route(QUEUE_ROUTES.limitQueue, async ({ params, body: { concurrency, rate_limit } }) => {
    const queue = queueNamed(params.name);
    if (concurrency) await queue.jobs.setGlobalConcurrency(concurrency);
    if (concurrency === null) await queue.jobs.removeGlobalConcurrency();
    if (rate_limit)
      await queue.jobs.setGlobalRateLimit(rate_limit.jobs, rate_limit.per_seconds * 1000);
    if (rate_limit === null) await queue.jobs.removeGlobalRateLimit();
    return statusOf(queue);
  });

  api.route(QUEUE_ROUTES.listFailures, async ({ params, query }) => {
    const { found, next } = await readFailures(params.name, query);
    return { data: found, next_cursor: next };
  });

  api.route(QUEUE_ROUTES.retryFailed, async ({ params, query }) => {
    const { found, next } = await readFailures(params.name, query);
    const results = await Promise.all(found.map(({ run_id }) => trips.retry(run_id)));
    return { retried: results.filter((result) => result?.changed).length, next_cursor: next };
  });
}
