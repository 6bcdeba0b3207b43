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
      const work = this.#begin(job);
      this.#begun.set(job, work);
      // The loop awaits the same promise, and deals with its error.
      work.catch(() => undefined);
    });
  }

  override processJob(job: Job, token: string): Work {
    const work = this.#begun.get(job);
    // Or else each job would keep the next alive, for as long as there is a backlog.
    this.#begun.delete(job);
    return work ?? super.processJob(job, token);
  }

  /** A pause cuts the wait for jobs short. BullMQ takes that for an error, and would rest 100 ms before stopping. */
  override async delay(...args: Parameters<Worker["delay"]>): Promise<void> {
    if (args.length > 0 || !this.isPaused()) await super.delay(...args);
  }

  async #begin(job: Job): Work {
    // A job that was put back can be fetched again at once. Its last attempt must be wound up
    // first, since that stops the renewal of the job's lock.
    await new Promise((resolve) => process.nextTick(resolve));
    return super.processJob(job, job.token ?? "");
  }
}
