import { strandedCheckMs } from "./bookkeeping.ts";
import { serveDueSet } from "./due-set.ts";
import type { Engine } from "./engine.ts";
import { UPKEEP_SET } from "./keys.ts";
import { stepDeadlineOf } from "./optional-steps.ts";
import { isActive, type Run } from "./run.ts";

const LONGEST_CHECK_MS = 300_000;

/** Restores stranded runs, gives up on late optional steps and deletes expired runs. Gives a way to stop. */
export function startUpkeep<State, Meta>(engine: Engine<State, Meta>): () => Promise<void> {
  const { runs, policy } = engine;

  const deadlineOf = (run: Run) => stepDeadlineOf(engine.workflow.graph, policy, run) ?? Infinity;
  const tooLate = {
    code: "agent_timed_out",
    message: `It gave no answer within ${policy.optionalWaitMs / 1000} seconds.`,
  };

  async function handle(id: string): Promise<number | null> {
    const snapshot = await runs.read(id);
    if (!snapshot) return null;
    const { run } = snapshot;
    const now = Date.now();
    if (deadlineOf(run) <= now) {
      await engine.abandonStep(id, tooLate, (latest) => deadlineOf(latest) <= now);
      return now;
    }
    if (isActive(run)) {
      await engine.restoreJob(run);
      // Checks thin out with the wait, so that a long backlog costs little.
      const thinned = Math.min((now - run.readyAt) >> 1, LONGEST_CHECK_MS);
      return Math.min(now + Math.max(strandedCheckMs(policy), thinned), deadlineOf(run));
    }
    if (run.expiresAt === null || run.expiresAt > now) return run.expiresAt;
    return (await runs.remove(snapshot)) ? null : now;
  }

  return serveDueSet(engine.store, engine.log, {
    key: runs.keys.due(UPKEEP_SET),
    handle,
    pollMs: 1000,
  });
}
