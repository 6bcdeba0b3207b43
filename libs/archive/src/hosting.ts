import type { Engine } from "@tripmate/engine";
import type { Host } from "@tripmate/platform";
import { Gauge } from "prom-client";
import { ArchivingRunStore } from "./archiving-run-store.ts";
import { startMover } from "./mover.ts";

export const hasArchive = <State, Meta>({ runs }: Engine<State, Meta>) =>
  runs instanceof ArchivingRunStore;

/** Makes this process a mover for the engine's archive, if it has one, and reports on its health. */
export function hostMover<State, Meta>(host: Host, engine: Engine<State, Meta>): void {
  const { store, policy, log, runs } = engine;
  if (!(runs instanceof ArchivingRunStore)) return;
  host.onDrain(startMover({ store, policy, log, runs }));
  new Gauge({
    name: "tripmate_archive_up",
    help: "1 if this gateway could reach the archive's database",
    async collect() {
      const [ping] = await Promise.allSettled([runs.archive.tables.ping()]);
      this.set(Number(ping.status === "fulfilled"));
    },
  });
}
