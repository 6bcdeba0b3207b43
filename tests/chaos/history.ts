// All that the auditor is told.
import type { ApiEvent, Delivery, Message, Run, RunStatus } from "@tripmate/contracts";

/** What the fleet told one caller. */
export interface Promised {
  externalId: string;
  /** Null until the submission is acknowledged. */
  runId: string | null;
  endings: RunStatus[];
  decisions: { revision: number; action: string }[];
  /** What the caller was shown and later found untrue: an event's type, or null for the whole run. */
  undone: { runId: string; event: string | null }[];
}

/** What the fleet told one caller of the assistant. */
export interface PromisedThread {
  name: string;
  /** Null until the thread is acknowledged. */
  threadId: string | null;
  messages: { content: string; turn: number }[];
  /** Whether a request for it got a 404. */
  wasGone: boolean;
}

export interface RecordedThread {
  id: string;
  messages: Pick<Message, "role" | "turn" | "status" | "content">[];
  /** The events that begin and end its turns. */
  turnEvents: Pick<ApiEvent, "type" | "data">[];
}

/** What masters had stored when they died, and the replicas that replaced them had not. */
export interface Lost {
  /** The ids of runs and threads of which the replica had nothing. */
  created: string[];
  events: (Pick<ApiEvent, "id" | "type" | "data"> & { runId: string })[];
  messages: { threadId: string; content: string }[];
  /** For each attempt at a webhook, the id of its event. */
  attempts: string[];
}

export const nothingLost = (): Lost => ({ created: [], events: [], messages: [], attempts: [] });

/** A broken promise. */
export interface Finding {
  rule: string;
  detail: string;
  /** The very write that it lacks is among those that were lost, so it is counted apart. */
  lostInFailover?: boolean;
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
  promisedThreads: PromisedThread[];
  recordedThreads: RecordedThread[];
  lost: Lost;
  /** The events that the receiver answered with a 2xx, repeats included. */
  webhooks: Pick<ApiEvent, "id" | "type">[];
  /** The delivery log. Each event has one receiver. */
  deliveries: Pick<Delivery, "event_id" | "attempts">[];
  /** Redis keys that still hold a job or something owed. */
  leftovers: string[];
  /** Such as a 500, or a process that ended by itself. */
  surprises: string[];
}
