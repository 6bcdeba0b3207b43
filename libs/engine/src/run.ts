import { z } from "zod";

export const ENDINGS = [
  "completed",
  "blocked",
  "rejected",
  "expired",
  "cancelled",
  "failed",
] as const;
export type Ending = (typeof ENDINGS)[number];

/** The statuses of a parked run. Its pause node says which. */
const PAUSES = ["awaiting_approval", "awaiting_input"] as const;
export type Pause = (typeof PAUSES)[number];

export const Status = z.enum(["queued", "running", ...PAUSES, ...ENDINGS]);
export type Status = z.infer<typeof Status>;

export const Usage = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Of the calls whose model has a known price. */
  costUsd: z.number(),
  model: z.string(),
});
export type Usage = z.infer<typeof Usage>;

const StepError = z.object({ code: z.string(), message: z.string() });
export type StepError = z.infer<typeof StepError>;

/** One visit to a node, over all its attempts. It is `waiting` while parked or postponed. */
const Step = z.object({
  node: z.string(),
  status: z.enum(["running", "waiting", "completed", "failed", "cancelled"]),
  attempts: z.number(),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  usage: Usage.optional(),
  /** Set only if the run went on without this step. */
  error: StepError.optional(),
});
export type Step = z.infer<typeof Step>;

/** A run without its state and checkpoint. Times are in milliseconds since the epoch. */
export const RunRecord = z.object({
  id: z.string(),
  tenant: z.string(),
  /** Advances whenever the job that is owed changes, which makes every earlier job stale. */
  seq: z.number(),
  status: Status,
  /** The node whose job is owed, the pause node while parked, or the node that failed. */
  node: z.string(),
  /** When that job may start, or when the run parked. */
  readyAt: z.number(),
  /** Whether a worker has committed that it began the owed job. */
  taken: z.boolean(),
  /** The current step's attempts that threw, and those whose worker vanished. */
  failures: z.number(),
  crashes: z.number(),
  /** The update that resumes a pause, kept until the step after the pause commits. */
  answer: z.record(z.string(), z.unknown()).nullable(),
  steps: z.array(Step),
  error: StepError.extend({ step: z.string() }).nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
  /** When an ended run is deleted. */
  expiresAt: z.number().nullable(),
  traceparent: z.string().nullable(),
});

/** `meta` belongs to the workflow: what it keeps about a run outside the graph's state. */
export type Run<Meta = unknown> = z.infer<typeof RunRecord> & { meta: Meta };

/** Ids, codes and counts. The state is the only copy of a run's text. */
export const RunEvent = z.object({
  type: z.string(),
  at: z.number(),
  data: z.record(z.string(), z.unknown()).optional(),
});
export type RunEvent = z.infer<typeof RunEvent>;

/** On one key, or one channel. */
export type RedisCommand = [name: string, key: string, ...args: (string | number)[]];

/** All that one commit writes. */
export interface Change<Meta = unknown> {
  run: Run<Meta>;
  events: RunEvent[];
  /** Drops the checkpoint, so that the graph starts afresh at the run's node, from the state as it is. */
  rewind?: true;
  /** Spent since the last commit, for the tenant's totals. */
  usage?: Usage;
  /** The workflow's own writes, made in the same atomic step, to keys in the run's partition. */
  writes?: RedisCommand[];
}

export const isActive = ({ status }: Pick<Run, "status">) =>
  status === "queued" || status === "running";

export const hasEnded = ({ status }: Pick<Run, "status">) =>
  ENDINGS.some((ending) => ending === status);

/** A failover can bring a sequence number back for other work, which is then ready at another time. */
export const owesSameJob = (run: Run, earlier: Run) =>
  run.seq === earlier.seq && run.node === earlier.node && run.readyAt === earlier.readyAt;

export function addUsage(earlier: Usage | undefined, later: Usage): Usage {
  if (!earlier) return later;
  return {
    calls: earlier.calls + later.calls,
    inputTokens: earlier.inputTokens + later.inputTokens,
    outputTokens: earlier.outputTokens + later.outputTokens,
    costUsd: earlier.costUsd + later.costUsd,
    model: later.model,
  };
}

export function totalUsage(run: Run): Usage | undefined {
  return run.steps.reduce<Usage | undefined>(
    (total, { usage }) => (usage ? addUsage(total, usage) : total),
    undefined,
  );
}

/** Usage as the API shows it. */
export function viewUsage(usage: Omit<Usage, "model"> | undefined) {
  return {
    model_calls: usage?.calls ?? 0,
    input_tokens: usage?.inputTokens ?? 0,
    output_tokens: usage?.outputTokens ?? 0,
    cost_usd: Number((usage?.costUsd ?? 0).toFixed(8)),
  };
}
