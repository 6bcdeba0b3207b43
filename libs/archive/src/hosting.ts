import type { Engine } from "@tripmate/engine";
import type { Host } from "@tripmate/platform";
import { Gauge } from "prom-client";
import type { Archive } from "./archive.ts";
import { ArchivingRunStore } from "./archiving-run-store.ts";
import { startMover, type Moves } from "./mover.ts";

export const archiveOf = <State, Meta>({ runs }: Engine<State, Meta>) =>
  runs instanceof ArchivingRunStore ? (runs.archive as Archive<State, Meta>) : null;

/**
 * If the engine has an archive, makes this process move its runs and `others` there, and report on
 * its health.
 */
export function hostMover<State, Meta>(
  host: Host,
  engine: Engine<State, Meta>,
  others: Moves,
): void {
  const { store, policy, log, runs } = engine;
  if (!(runs instanceof ArchivingRunStore)) return;
  host.onDrain(startMover({ store, policy, log, runs }, [others]));
  new Gauge({
    name: "tripmate_archive_up",
    help: "1 if this gateway could reach the archive's database",
    async collect() {
      const [ping] = await Promise.allSettled([runs.archive.tables.ping()]);
      this.set(Number(ping.status === "fulfilled"));
    },
  });
}
