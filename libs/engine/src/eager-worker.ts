import { Worker, type Job, type Processor, type WorkerOptions } from "bullmq";

/** A job's work, which ends with the next job if finishing it fetched one. */
type Work = ReturnType<Worker["processJob"]>;

/**
 * Begins each job as soon as it is fetched. BullMQ's own worker first fetches all that it may run,
 * a round trip for each, and meanwhile neither begins a job nor goes on from one that has ended.
 * Its loop still keeps the count, and when it comes to a job it is given the work under way.
 */
export class EagerWorker extends Worker {
  readonly #begun = new WeakMap<Job, Work>();

  constructor(queue: string, processor: Processor, options: WorkerOptions) {
    super(queue, processor, options);
    this.on("active", (job) => {
      // The loop awaits the same promise, and deals with its error.
      this.processJob(job, job.token ?? "").catch(() => undefined);
    });
  }

  override processJob(job: Job, token: string): Work {
    const work = this.#begun.get(job) ?? super.processJob(job, token);
    this.#begun.set(job, work);
    return work;
  }

  /** A pause cuts the wait for jobs short. BullMQ takes that for an error, and would rest 100 ms before stopping. */
  override async delay(...args: Parameters<Worker["delay"]>): Promise<void> {
    if (args.length > 0 || !this.isPaused()) await super.delay(...args);
  }
}
