import type { Engine } from "./engine.ts";
import type { Snapshot } from "./run-store.ts";
import { owesSameJob, type Run } from "./run.ts";
import { beginStep } from "./transitions.ts";

/** A step that ends sooner than this commits its beginning with its outcome. */
const QUICK_STEP_MS = 20;
const RETRY_MS = 500;

/**
 * Commits that a step has begun while the step is already at work, so that no step waits for
 * Redis to start and a quick one costs a single commit. If this commit never lands,
 * the step's outcome, or the worker that takes the job over, makes up for it.
 */
export class StepStart<State, Meta> {
  readonly at = Date.now();
  /** The run as the step should see it, whether or not that is stored yet. */
  readonly run: Run<Meta>;
  readonly #engine: Engine<State, Meta>;
  readonly #read: Snapshot<State, Meta>;
  #timer = setTimeout(() => void this.commit(), QUICK_STEP_MS);
  #committed: Promise<Snapshot<State, Meta> | null> | undefined;
  #closed = false;

  constructor(engine: Engine<State, Meta>, read: Snapshot<State, Meta>) {
    this.#engine = engine;
    this.#read = read;
    const { run } = read;
    this.run = run.taken ? run : beginStep(run, { now: this.at, policy: engine.policy }).run;
  }

  /** Commits now, unless that is under way or done. False if Redis did not take it. */
  async commit(): Promise<boolean> {
    return (await (this.#committed ??= this.#write())) !== null;
  }

  /** For when the step is over. Gives the latest snapshot, to commit its outcome from. */
  async close(): Promise<Snapshot<State, Meta>> {
    this.#closed = true;
    clearTimeout(this.#timer);
    return (await this.#committed) ?? this.#read;
  }

  async #write(): Promise<Snapshot<State, Meta> | null> {
    clearTimeout(this.#timer);
    try {
      const updated = await this.#engine.update(this.#read, ({ run }, context) =>
        owesSameJob(run, this.#read.run) && !run.taken
          ? beginStep(run, { ...context, now: this.at })
          : null,
      );
      return updated?.changed ? updated.snapshot : this.#read;
    } catch {
      this.#committed = undefined;
      if (!this.#closed) this.#timer = setTimeout(() => void this.commit(), RETRY_MS);
      return null;
    }
  }
}
