import { strandedCheckMs } from "./bookkeeping.ts";
import { serveLane } from "./due.ts";
import type { Engine } from "./engine.ts";
import { UPKEEP_LANE } from "./keys.ts";
import { isActive } from "./run.ts";

const LONGEST_CHECK_MS = 300_000;

/** Restores the jobs of stranded runs and deletes expired runs. Gives a way to stop. */
export function startUpkeep<State, Meta>(engine: Engine<State, Meta>): () => Promise<void> {
  const { runs, policy } = engine;

  async function handle(id: string): Promise<number | null> {
    const snapshot = await runs.read(id);
    if (!snapshot) return null;
    const { run } = snapshot;
    const now = Date.now();
    if (isActive(run)) {
      await engine.restoreJob(run);
      // Checks thin out with the wait, so that a long backlog costs little.
      return (
        now +
        Math.max(strandedCheckMs(policy), Math.min((now - run.readyAt) >> 1, LONGEST_CHECK_MS))
      );
    }
    if (run.expiresAt === null || run.expiresAt > now) return run.expiresAt;
    return (await runs.remove(snapshot)) ? null : now;
  }

  return serveLane(engine.store, engine.log, {
    key: runs.keys.due(UPKEEP_LANE),
    handle,
    pollMs: 1000,
  });
}
