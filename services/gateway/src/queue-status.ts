import type { QueueStatus } from "@tripmate/contracts";
import { nodesOf, queuesOf, type Keys, type Queues } from "@tripmate/engine";
import type { Host, Store } from "@tripmate/platform";
import { openThreadEngine, type ThreadEngine } from "@tripmate/threads";
import { INDEX, openTripEngine, type TripEngine } from "@tripmate/workflow";
import { z } from "zod";

export interface FleetQueue {
  name: string;
  jobs: ReturnType<Queues["named"]>;
  nodes: string[];
  keys: Keys;
}

export interface Engines {
  trips: TripEngine;
  threads: ThreadEngine;
}

export function enginesOf(host: Host): Engines {
  return { trips: host.shared(openTripEngine), threads: host.shared(openThreadEngine) };
}

/** Every queue of the fleet, in the order in which a run crosses them. */
export function queuesOfFleet({ trips, threads }: Engines): FleetQueue[] {
  return [trips, threads].flatMap(({ workflow, queues, runs }) =>
    queuesOf(workflow.graph).map((name) => ({
      name,
      jobs: queues.named(name),
      nodes: nodesOf(workflow.graph, name),
      keys: runs.keys,
    })),
  );
}

/** How long ago the earliest time in a sorted set was. Zero if it is empty or not yet due. */
export async function secondsOverdue({ redis }: Store, key: string): Promise<number> {
  const [, earliest] = await redis.zrange(key, "0", "0", "WITHSCORES");
  return earliest ? Math.max(0, Date.now() - Number(earliest)) / 1000 : 0;
}

const Listeners = z.tuple([z.string(), z.coerce.number()]);

/** BullMQ's own count of workers needs CLIENT LIST, which managed services deny. */
async function countListeners({ redis }: Store, channel: string): Promise<number> {
  const [, count] = Listeners.parse(await redis.pubsub("NUMSUB", channel));
  return count;
}

export async function readQueueStatus(
  store: Store,
  { name, jobs, nodes, keys }: FleetQueue,
): Promise<QueueStatus> {
  const [counts, meta, workers, failed_runs, waits] = await Promise.all([
    jobs.getJobCounts("waiting", "prioritized", "active", "delayed"),
    jobs.getMeta(),
    countListeners(store, keys.workers(name)),
    store.redis.zcard(keys.index(INDEX.failedAt(name))),
    Promise.all(nodes.map((node) => secondsOverdue(store, keys.waiting(node)))),
  ]);
  const { waiting = 0, prioritized = 0, active = 0, delayed = 0 } = counts;
  return {
    name,
    waiting: waiting + prioritized,
    active,
    delayed,
    oldest_wait_seconds: Math.max(...waits),
    workers,
    failed_runs,
    paused: meta.paused ?? false,
    concurrency: meta.concurrency ?? null,
    rate_limit:
      meta.max && meta.duration ? { jobs: meta.max, per_seconds: meta.duration / 1000 } : null,
  };
}
