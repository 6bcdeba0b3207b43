// The gateway is always on, so it reports what is true of the whole fleet, even for a queue with
// no worker. Every replica reports the same values: aggregate them with max().
import type { QueueStatus } from "@tripmate/contracts";
import type { Host } from "@tripmate/platform";
import { Gauge } from "prom-client";
import { readFleetStatus, type FleetStatus } from "./fleet-status.ts";

type Sample = [labels: Record<string, string>, value: number];

interface Series {
  help: string;
  labelNames?: string[];
  samples: (fleet: FleetStatus) => Sample[];
}

const perQueue = (help: string, value: (queue: QueueStatus) => number): Series => ({
  help,
  labelNames: ["queue"],
  samples: ({ queues }) => queues.map((queue) => [{ queue: queue.name }, value(queue)]),
});

/** Absent where Redis will not tell the value. */
const single = (help: string, value: (fleet: FleetStatus) => number): Series => ({
  help,
  samples: (fleet) => (Number.isNaN(value(fleet)) ? [] : [[{}, value(fleet)]]),
});

const SERIES: Record<string, Series> = {
  tripmate_queue_backlog: perQueue(
    "Waiting, prioritized and active jobs",
    (queue) => queue.waiting + queue.active,
  ),
  tripmate_queue_delayed: perQueue(
    "Jobs backing off before another attempt",
    (queue) => queue.delayed,
  ),
  tripmate_queue_oldest_wait_seconds: perQueue(
    "The longest wait for a worker",
    (queue) => queue.oldest_wait_seconds,
  ),
  tripmate_queue_workers: perQueue("Connected workers", (queue) => queue.workers),
  tripmate_queue_paused: perQueue("1 if the queue is paused", (queue) => Number(queue.paused)),
  tripmate_queue_failed_runs: perQueue(
    "Runs that failed at this queue's step",
    (queue) => queue.failed_runs,
  ),
  tripmate_approvals_pending: single("Runs that await a decision", ({ drafts }) => drafts),
  tripmate_approval_oldest_age_seconds: single(
    "The longest wait for a decision",
    (fleet) => fleet.draftSeconds,
  ),
  tripmate_questions_pending: single("Runs that await an answer", ({ questions }) => questions),
  tripmate_redis_used_bytes: single(
    "Memory in use on the fullest Redis master",
    (fleet) => fleet.usedBytes,
  ),
  tripmate_redis_max_bytes: single("That master's maxmemory, or 0", (fleet) => fleet.maxBytes),
  tripmate_overdue_seconds: {
    help: "How late the earliest deadline, webhook or check is",
    labelNames: ["lane"],
    samples: ({ overdue }) => overdue.map(({ lane, seconds }) => [{ lane }, seconds]),
  },
};

/** Reads Redis once per scrape. While it is down the series are absent, never a false zero. */
export function exportFleetMetrics(host: Host): void {
  let reading: Promise<FleetStatus | null> | undefined;
  const read = () =>
    (reading ??= readFleetStatus(host)
      .catch(() => null)
      .finally(() => (reading = undefined)));

  for (const [name, { help, labelNames = [], samples }] of Object.entries(SERIES)) {
    new Gauge({
      name,
      help,
      labelNames,
      async collect() {
        const fleet = await read();
        this.reset();
        // A reset leaves a gauge without labels at zero.
        if (labelNames.length === 0) this.remove();
        for (const [labels, value] of fleet ? samples(fleet) : []) this.set(labels, value);
      },
    });
  }
  new Gauge({
    name: "tripmate_redis_up",
    help: "1 if this gateway could read Redis",
    async collect() {
      this.set(Number((await read()) !== null));
    },
  });
}
