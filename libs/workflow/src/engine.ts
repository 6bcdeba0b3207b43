import { ArchivingRunStore, openArchive } from "@tripmate/archive";
import { hostEngine, readPolicy, RunStore } from "@tripmate/engine";
import type { Host } from "@tripmate/platform";
import { decisionKeysOf } from "./decision-record.ts";
import { figuresOf } from "./finding/figures.ts";
import { termsOf } from "./finding/terms.ts";
import { holdsEndedRuns } from "./indexes.ts";
import type { TripEngine, TripRun, TripSnapshot } from "./meta.ts";
import { hasPlainHashes } from "./plain-hashes.ts";
import { createTripWorkflow } from "./workflow.ts";

/** The workflow of trips and the store of its runs, with the archive if the settings name one. */
export function tripPartsFor(host: Pick<Host, "store" | "env" | "log">) {
  const { store, env } = host;
  const workflow = createTripWorkflow(store, env);
  const policy = readPolicy(env);
  const archive = openArchive(host, {
    recordsOf: (run: TripRun) => decisionKeysOf(store, run),
    staysInRedis: hasPlainHashes,
    summaryOf: (snapshot: TripSnapshot) => ({
      terms: termsOf(snapshot),
      figures: figuresOf(snapshot),
    }),
    holdsEndedRuns,
  });
  const runs = archive
    ? new ArchivingRunStore(store, workflow, policy, archive)
    : new RunStore(store, workflow, policy);
  return { workflow, runs, close: () => archive?.tables.close() };
}

/** For `host.shared`: the process's engine for trips. */
export function openTripEngine(host: Host): TripEngine {
  const { workflow, runs, close } = tripPartsFor(host);
  host.onClose(close);
  return hostEngine(host, workflow, runs);
}
