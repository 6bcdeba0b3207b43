import { z } from "zod";
import { MAY, pageOf, Paging, Timestamp, type Route } from "./route.ts";
import { TenantName } from "./tenants.ts";

const Count = z.int().min(1).max(1_000_000);
const RateLimit = z.strictObject({ jobs: Count, per_seconds: z.int().min(1).max(86_400) });

export const QueueStatus = z
  .object({
    name: z.string(),
    outside_agent: z.string().nullable().describe("Its agent's name, if that is from outside"),
    waiting: z.int(),
    active: z.int(),
    delayed: z.int().describe("Backing off before another attempt"),
    oldest_wait_seconds: z.number(),
    workers: z.int(),
    failed_runs: z.int().describe("Runs that failed at this queue's step and can be retried"),
    paused: z.boolean(),
    concurrency: z.int().nullable().describe("Jobs at once over all of its workers"),
    rate_limit: RateLimit.nullable(),
  })
  .meta({ id: "Queue" });
export type QueueStatus = z.infer<typeof QueueStatus>;

export const QueueLimits = z.strictObject({
  concurrency: Count.nullish(),
  rate_limit: RateLimit.nullish(),
});
export type QueueLimits = z.infer<typeof QueueLimits>;

export const FailedRun = z.object({
  run_id: z.string(),
  tenant: z.string(),
  code: z.string(),
  message: z.string(),
  failed_at: Timestamp,
});
export type FailedRun = z.infer<typeof FailedRun>;

const FailureQuery = Paging.extend({
  code: z.string().max(100).optional().describe("Only runs that failed with this code"),
  tenant: TenantName.optional().describe("Only this tenant's runs"),
  run_id: z
    .string()
    .regex(/^run_[0-9a-f]{32}$/, "must be a run's id")
    .optional()
    .describe("Only this run"),
});
export type FailureQuery = z.infer<typeof FailureQuery>;

const onQueue = { roles: MAY.operate, status: 200, response: QueueStatus } as const;

export const QUEUE_ROUTES = {
  listQueues: {
    ...onQueue,
    method: "get",
    path: "/v1/queues",
    summary: "Each queue's depth, oldest wait, workers and failures",
    response: pageOf(QueueStatus),
  },
  pauseQueue: {
    ...onQueue,
    method: "post",
    path: "/v1/queues/{name}/pause",
    summary: "Stop every worker from taking this queue's jobs. Those in hand finish",
  },
  resumeQueue: {
    ...onQueue,
    method: "post",
    path: "/v1/queues/{name}/resume",
    summary: "Let workers take this queue's jobs again",
  },
  limitQueue: {
    ...onQueue,
    method: "post",
    path: "/v1/queues/{name}/limits",
    summary: "Set fleet-wide limits. Null removes one, and one left out stays as it is",
    body: QueueLimits,
  },
  listFailures: {
    ...onQueue,
    method: "get",
    path: "/v1/queues/{name}/failures",
    summary: "The runs of every tenant that failed at this queue's step, newest first",
    query: FailureQuery,
    response: pageOf(FailedRun),
  },
  retryFailed: {
    ...onQueue,
    method: "post",
    path: "/v1/queues/{name}/retry",
    summary: "Retry a page of those runs. Call again with `next_cursor` for the rest",
    query: FailureQuery.extend({ limit: z.coerce.number().int().min(1).max(100).default(100) }),
    response: z.object({ retried: z.int(), next_cursor: z.string().nullable() }),
  },
} as const satisfies Record<string, Route>;
