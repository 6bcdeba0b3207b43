import { trace } from "@opentelemetry/api";
import { inRunTrace, type Updated } from "@tripmate/engine";
import type { TripState } from "@tripmate/contracts";
import type { Logger } from "@tripmate/platform";
import type { TripMeta } from "@tripmate/workflow";

/**
 * If the update closed an approval, logs that and adds the whole pause to the run's trace.
 * The decider's request has a trace of its own, so the span links to it.
 */
export async function reportClosing(
  log: Logger,
  updated: Updated<TripState, TripMeta> | null,
  revision = updated?.snapshot.run.meta.approvals.length ?? 0,
): Promise<void> {
  if (!updated?.changed) return;
  const { run } = updated.snapshot;
  const approval = run.meta.approvals[revision - 1];
  if (!approval || approval.status === "pending") return;

  const { status, verdict, createdAt } = approval;
  const request = trace.getActiveSpan()?.spanContext();
  const pause = {
    name: "await approval",
    startTime: new Date(createdAt),
    links: request ? [{ context: request }] : [],
    attributes: {
      "tripmate.approval.revision": revision,
      "tripmate.approval.status": status,
      "tripmate.approval.via": verdict?.via,
    },
  };
  await inRunTrace(run, pause, () => {
    const fields = { revision, status, via: verdict?.via, key_id: verdict?.keyId };
    log.info(fields, verdict ? "approval decided" : "approval expired");
  });
}
