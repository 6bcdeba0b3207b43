import type { Host } from "@tripmate/platform";
import { serveDueSet, type DueSet } from "./due-set.ts";
import { Engine } from "./engine.ts";
import { startCountingRuns } from "./metrics.ts";
import { readPolicy } from "./policy.ts";
import type { RunStore } from "./run-store.ts";
import { Subscriptions } from "./subscriptions.ts";
import { startUpkeep } from "./upkeep.ts";
import type { Workflow } from "./workflow.ts";

/** An engine that lives as long as its process and takes a share of the upkeep. */
export function hostEngine<State, Meta>(
  host: Host,
  workflow: Workflow<State, Meta>,
  runs?: RunStore<State, Meta>,
) {
  const { store, log, env } = host;
  const engine = new Engine({ store, log, workflow, runs, policy: readPolicy(env) });
  startCountingRuns(workflow.name);
  host.onClose(() => engine.queues.close());
  void host.started.then(() => host.onDrain(startUpkeep(engine)));
  return engine;
}

/** Serves a due set from when the process has started until it drains. */
export function hostDueSet(host: Host, dueSet: DueSet): void {
  void host.started.then(() => host.onDrain(serveDueSet(host.store, host.log, dueSet)));
}

/** For `host.shared`: the process's one subscriber connection. */
export function openSubscriptions(host: Host): Subscriptions {
  const subscriptions = new Subscriptions(host.store);
  host.onClose(() => subscriptions.close());
  return subscriptions;
}
