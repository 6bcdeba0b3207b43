// The gateway is always on, so it reports what is true of the whole fleet, even for a queue with
// no worker. Every replica reports the same values: aggregate them with max().
import { UPKEEP_LANE } from "@tripmate/engine";
import { readServerInfo, type Host } from "@tripmate/platform";
import { createDeliveryLog } from "@tripmate/webhooks";
import { LANES, openTripEngine } from "@tripmate/workflow";
import { Gauge } from "prom-client";
import { enginesOf, queuesOfFleet, readQueueStatus, secondsOverdue } from "./queue-status.ts";

async function readFleet(host: Host) {
  const { store } = host;
  const { keys } = host.shared(openTripEngine).runs;
  const lanes = Object.entries({
    upkeep: keys.due(UPKEEP_LANE),
    approval: keys.due(LANES.approval),
    notifier: keys.due(LANES.notifier),
    webhooks: createDeliveryLog(store).dueKey,
  });
  const parkedKey = keys.waiting("human_approval");
  const [queues, overdue, parked, parkedSeconds, memory] = await Promise.all([
    Promise.all(queuesOfFleet(enginesOf(host)).map((queue) => readQueueStatus(store, queue))),
    Promise.all(
      lanes.map(async ([lane, key]) => ({ lane, seconds: await secondsOverdue(store, key) })),
    ),
    store.redis.zcard(parkedKey),
    secondsOverdue(store, parkedKey),
    readServerInfo(store.redis, "memory"),
  ]);
  return { queues, overdue, parked, parkedSeconds, memory };
}

type Fleet = Awaited<ReturnType<typeof readFleet>>;
type Sample = [labels: Record<string, string>, value: number];

interface Series {
  help: string;
  labelNames?: string[];
  samples: (fleet: Fleet) => Sample[];
}

const perQueue = (help: string, value: (queue: Fleet["queues"][number]) => number): Series => ({
  help,
  labelNames: ["queue"],
  samples: ({ queues }) => queues.map((queue) => [{ queue: queue.name }, value(queue)]),
});

const single = (help: string, value: (fleet: Fleet) => number): Series => ({
  help,
  samples: (fleet) => [[{}, value(fleet)]],
});

const SERIES: Record<string, Series> = {
  tripmate_queue_backlog: perQueue(
    "Waiting, prioritized and active jobs",
    (q) => q.waiting + q.active,
  ),
  tripmate_queue_delayed: perQueue("Jobs backing off before another attempt", (q) => q.delayed),
  tripmate_queue_oldest_wait_seconds: perQueue(
    "The longest wait for a worker",
    (q) => q.oldest_wait_seconds,
  ),
  tripmate_queue_workers: perQueue("Connected workers", (q) => q.workers),
  tripmate_queue_paused: perQueue("1 if the queue is paused", (q) => Number(q.paused)),
  tripmate_queue_failed_runs: perQueue(
    "Runs that failed at this queue's step",
    (q) => q.failed_runs,
  ),
  tripmate_approvals_pending: single("Parked runs", ({ parked }) => parked),
  tripmate_approval_oldest_age_seconds: single(
    "The longest wait for a decision",
    (f) => f.parkedSeconds,
  ),
  tripmate_redis_used_bytes: single("Redis's memory in use", (f) =>
    Number(f.memory.get("used_memory")),
  ),
  tripmate_redis_max_bytes: single("Redis's maxmemory, or 0", (f) =>
    Number(f.memory.get("maxmemory")),
  ),
  tripmate_overdue_seconds: {
    help: "How late the earliest deadline, webhook or check is",
    labelNames: ["lane"],
    samples: ({ overdue }) => overdue.map(({ lane, seconds }) => [{ lane }, seconds]),
  },
};

/** Reads Redis once per scrape. While it is down the series are absent, never a false zero. */
export function exportFleetMetrics(host: Host): void {
  let reading: Promise<Fleet | null> | undefined;
  const read = () =>
    (reading ??= readFleet(host)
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
