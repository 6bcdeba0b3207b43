import { UPKEEP_LANE } from "@tripmate/engine";
import { readServerInfo, type Host } from "@tripmate/platform";
import { createDeliveryLog } from "@tripmate/webhooks";
import { LANES } from "@tripmate/workflow";
import { enginesOf, queuesOfFleet, readQueueStatus, secondsOverdue } from "./queue-status.ts";

export type FleetStatus = Awaited<ReturnType<typeof readFleetStatus>>;

/** The queues, the lanes of what is owed later, the parked runs and Redis's memory, as of now. */
export async function readFleetStatus(host: Host) {
  const { store } = host;
  const engines = enginesOf(host);
  const { keys } = engines.trips.runs;
  const lanes = Object.entries({
    upkeep: keys.due(UPKEEP_LANE),
    approval: keys.due(LANES.approval),
    notifier: keys.due(LANES.notifier),
    webhooks: createDeliveryLog(store).dueKey,
  });
  const parkedKey = keys.waiting("human_approval");
  const [queues, overdue, parked, parkedSeconds, memory] = await Promise.all([
    Promise.all(queuesOfFleet(engines).map((queue) => readQueueStatus(store, queue))),
    Promise.all(
      lanes.map(async ([lane, key]) => ({ lane, seconds: await secondsOverdue(store, key) })),
    ),
    store.redis.zcard(parkedKey),
    secondsOverdue(store, parkedKey),
    readServerInfo(store.redis, "memory"),
  ]);
  const usedBytes = Number(memory.get("used_memory"));
  const maxBytes = Number(memory.get("maxmemory"));
  return { queues, overdue, parked, parkedSeconds, usedBytes, maxBytes };
}
