// All that the auditor is told.
import type { ApiEvent, Delivery, Run, RunStatus } from "@tripmate/contracts";

/** What the fleet told one caller. */
export interface Promised {
  externalId: string;
  /** Null until the submission is acknowledged. */
  runId: string | null;
  endings: RunStatus[];
  decisions: { revision: number; action: string }[];
}

/** A run as the API shows it afterwards. */
export interface Recorded extends Pick<
  Run,
  "id" | "external_id" | "status" | "selected_agents" | "final_response"
> {
  steps: Pick<Run["steps"][number], "name" | "status">[];
  events: Pick<ApiEvent, "id" | "type" | "data">[];
}

export interface History {
  promised: Promised[];
  recorded: Recorded[];
  /** The events that the receiver answered with a 2xx, repeats included. */
  webhooks: Pick<ApiEvent, "id" | "type">[];
  /** The delivery log. Each event has one receiver. */
  deliveries: Pick<Delivery, "event_id" | "attempts">[];
  /** Redis keys that still hold a job or something owed. */
  leftovers: string[];
  /** Such as a 500, or a process that ended by itself. */
  surprises: string[];
}
