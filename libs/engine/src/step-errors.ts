// The one place where an error is classified, and where one that escaped its step is counted.
import { Failure, isStoreOutage } from "@tripmate/platform";
import type { Engine } from "./engine.ts";
import { NewerFormatError } from "./run-store.ts";
import type { Run } from "./run.ts";
import { damagedRun, failStep, onceBegun } from "./transitions.ts";

/** The run that a job names, and how to tell that the run is still owed that job. */
export interface JobClaim {
  id: string;
  isOwed: (run: Run) => boolean;
}

/** Whether the same job can succeed later, once Redis is back or a newer worker takes it. */
export const mustWait = (error: unknown) =>
  error instanceof NewerFormatError || isStoreOutage(error);

export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (isStoreOutage(error)) {
    return new Failure("store_unavailable", "Redis was down.", { kind: "postpone", delayMs: 1000 });
  }
  const message = "The step failed unexpectedly. The worker's log has the cause.";
  return new Failure("internal_error", message, { kind: "retry" }, { cause: error });
}

/**
 * Counts an error as a failed attempt at a job. If even that cannot be
 * committed, the run fails at once, since otherwise its job would be queued again for ever.
 */
export async function countError<State, Meta>(
  engine: Engine<State, Meta>,
  { id, isOwed }: JobClaim,
  error: unknown,
): Promise<void> {
  const fail = (failure: Failure) =>
    engine.update(id, ({ run }, context) =>
      isOwed(run)
        ? onceBegun(run, context, (begun) => failStep(begun, failure, context, Math.random()))
        : null,
    );
  try {
    await fail(asFailure(error));
  } catch (err) {
    if (mustWait(err)) throw err;
    engine.log.error({ err, run_id: id }, "could not count a failed attempt");
    await fail(damagedRun("The run cannot go on from what is stored."));
  }
}
