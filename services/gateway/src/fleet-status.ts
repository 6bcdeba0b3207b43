import { UPKEEP_LANE } from "@tripmate/engine";
import { readServerInfo, type Host } from "@tripmate/platform";
import { createDeliveryLog } from "@tripmate/webhooks";
import { LANES } from "@tripmate/workflow";
import { enginesOf, readFleetQueues, readQueueStatus, secondsOverdue } from "./queue-status.ts";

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
  const draftsKey = keys.waiting("human_approval");
  const [queues, overdue, drafts, draftSeconds, questions, memory] = await Promise.all([
    readFleetQueues(engines).then((all) => Promise.all(all.map(readQueueStatus))),
    Promise.all(
      lanes.map(async ([lane, key]) => ({ lane, seconds: await secondsOverdue(store, key) })),
    ),
    store.redis.zcard(draftsKey),
    secondsOverdue(store, draftsKey),
    store.redis.zcard(keys.waiting("human_input")),
    readServerInfo(store.redis, "memory"),
  ]);
  const usedBytes = Number(memory.get("used_memory"));
  const maxBytes = Number(memory.get("maxmemory"));
  return { queues, overdue, drafts, draftSeconds, questions, usedBytes, maxBytes };
}
