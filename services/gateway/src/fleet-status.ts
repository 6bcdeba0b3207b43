import { ARCHIVE_SET, archiveOf } from "@tripmate/archive";
import { countMembers, UPKEEP_SET } from "@tripmate/engine";
import { readFullestMaster, type Host } from "@tripmate/platform";
import { createDeliveryLog } from "@tripmate/webhooks";
import { DUE_SETS } from "@tripmate/workflow";
import { enginesOf, readFleetQueues, readQueueStatus, secondsOverdue } from "./queue-status.ts";

export type FleetStatus = Awaited<ReturnType<typeof readFleetStatus>>;

/** The queues, the due sets of what is owed later, the parked runs and Redis's memory, as of now. */
export async function readFleetStatus(host: Host) {
  const { store } = host;
  const engines = enginesOf(host);
  const { keys } = engines.trips.runs;
  const deliveries = createDeliveryLog(store);
  const archiveLanes = { archive: keys.due(ARCHIVE_SET), archive_log: deliveries.settledKey };
  const lanes = Object.entries({
    upkeep: keys.due(UPKEEP_SET),
    approval: keys.due(DUE_SETS.approval),
    notifier: keys.due(DUE_SETS.notifier),
    webhooks: deliveries.dueKey,
    ...(archiveOf(engines.trips) && archiveLanes),
  });
  const draftsKey = keys.waiting("human_approval");
  const [queues, overdue, drafts, draftSeconds, questions, memory] = await Promise.all([
    readFleetQueues(engines).then((all) => Promise.all(all.map(readQueueStatus))),
    Promise.all(
      lanes.map(async ([lane, key]) => ({ lane, seconds: await secondsOverdue(store, key) })),
    ),
    countMembers(store, draftsKey),
    secondsOverdue(store, draftsKey),
    countMembers(store, keys.waiting("human_input")),
    readFullestMaster(store),
  ]);
  const { usedBytes, maxBytes } = memory;
  return { queues, overdue, drafts, draftSeconds, questions, usedBytes, maxBytes };
}
