import { partitionOf, type Store } from "@tripmate/platform";
import { ErrorCode, Queue } from "bullmq";
import { z } from "zod";
import type { Run } from "./run.ts";
import { queueOf, type AnyGraph } from "./workflow.ts";

/** A job is only a reference, so it can always be rebuilt from its run. Its name is the node. */
export const JobData = z.object({ run: z.string(), seq: z.number() });
export type JobData = z.infer<typeof JobData>;

/** A queue is whole in one partition, which keeps its order, its pause and its limits exact. */
export const queuePrefix = (store: Store, queue: string) => `${partitionOf(store, queue)}:queue`;

/** A job can finish between being read and being changed. */
const JobGone = z.object({ code: z.literal(ErrorCode.JobNotExist) });

const jobIdOf = ({ id, seq }: Run) => `${id}-${seq}`;

/** Every tenant's oldest run comes before any tenant's second oldest, and so on. */
const priorityOf = (rank: number) => Math.min(rank + 1, 2 ** 21 - 1);

/** The producer's side of a graph's queues. They share the store's connection. */
export class Queues {
  readonly #store: Store;
  readonly #graph: AnyGraph;
  readonly #open = new Map<string, Queue>();

  constructor(store: Store, graph: AnyGraph) {
    this.#store = store;
    this.#graph = graph;
  }

  named<Data = JobData>(name: string): Queue<Data> {
    const known = this.#open.get(name);
    if (known) return known as Queue<Data>;
    const queue = new Queue<Data>(name, {
      connection: this.#store.redis,
      prefix: queuePrefix(this.#store, name),
      // Both are needed for `add` to fail fast during an outage and to work again after it.
      skipWaitingForReady: true,
      skipVersionCheck: true,
      streams: { events: { maxLen: 100 } },
    });
    // The store reports outages, and each caller sees its own command fail.
    queue.on("error", () => undefined);
    this.#open.set(name, queue);
    return queue;
  }

  /** Queues the job that an active run is owed. Does nothing if it is there already. */
  async enqueue(run: Run, rank: number): Promise<void> {
    const delay = run.readyAt - Date.now();
    await this.named(queueOf(this.#graph, run.node)).add(
      run.node,
      { run: run.id, seq: run.seq },
      {
        jobId: jobIdOf(run),
        priority: priorityOf(rank),
        removeOnComplete: true,
        removeOnFail: true,
        ...(delay > 0 && { delay }),
      },
    );
  }

  /** Also moves a waiting job up as its tenant's older runs finish, so that none starves. */
  async restore(run: Run, rank: number): Promise<void> {
    const job = await this.named(queueOf(this.#graph, run.node)).getJob(jobIdOf(run));
    if (!job) return this.enqueue(run, rank);
    if (job.priority <= priorityOf(rank)) return;
    await job.changePriority({ priority: priorityOf(rank) }).catch((error: unknown) => {
      if (!JobGone.safeParse(error).success) throw error;
    });
  }

  /** Takes out the job that an active run was owed, unless a worker has it. */
  async withdraw(run: Run): Promise<void> {
    await this.named(queueOf(this.#graph, run.node)).remove(jobIdOf(run));
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map((queue) => queue.close()));
  }
}
