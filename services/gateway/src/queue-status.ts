import { queueNameOf, type QueueStatus } from "@tripmate/contracts";
import { nodesOf, queuesOf, readLowest } from "@tripmate/engine";
import type { Host, SplitKey, Store } from "@tripmate/platform";
import { openThreadEngine, type ThreadEngine } from "@tripmate/threads";
import { INDEX, openTripEngine, readOutsideAgents, type TripEngine } from "@tripmate/workflow";

export interface FleetQueue {
  name: string;
  engine: TripEngine | ThreadEngine;
  nodes: string[];
  outsideAgent: string | null;
}

export interface Engines {
  trips: TripEngine;
  threads: ThreadEngine;
}

export function enginesOf(host: Host): Engines {
  return { trips: host.shared(openTripEngine), threads: host.shared(openThreadEngine) };
}

/** Every queue of the fleet, in the order in which a run crosses them, then the outside agents'. */
export async function readFleetQueues({ trips, threads }: Engines): Promise<FleetQueue[]> {
  const own = [trips, threads].flatMap((engine) => {
    const { graph } = engine.workflow;
    return queuesOf(graph).map((name) => ({
      name,
      engine,
      nodes: nodesOf(graph, name),
      outsideAgent: null,
    }));
  });
  const outside = (await readOutsideAgents(trips.store)).map(({ name }) => ({
    name: queueNameOf(name),
    engine: trips,
    nodes: [name],
    outsideAgent: name,
  }));
  return [...own, ...outside];
}

/** How long ago the earliest time in a sorted set was. Zero if it is empty or not yet due. */
export async function secondsOverdue(store: Store, key: SplitKey): Promise<number> {
  const [earliest] = await readLowest(store, key, 1);
  return earliest ? Math.max(0, Date.now() - earliest.score) / 1000 : 0;
}

export async function readQueueStatus({
  name,
  engine,
  nodes,
  outsideAgent,
}: FleetQueue): Promise<QueueStatus> {
  const {
    store,
    runs: { keys },
  } = engine;
  const jobs = engine.queues.named(name);
  const [counts, meta, workers, failed_runs, waits] = await Promise.all([
    jobs.getJobCounts("waiting", "prioritized", "active", "delayed"),
    jobs.getMeta(),
    engine.countWorkers(name),
    engine.runs.countIndex(INDEX.failedAt(name)),
    Promise.all(nodes.map((node) => secondsOverdue(store, keys.waiting(node)))),
  ]);
  const { waiting = 0, prioritized = 0, active = 0, delayed = 0 } = counts;
  return {
    name,
    outside_agent: outsideAgent,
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
