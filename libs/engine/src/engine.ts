import { askServers, type Logger, type Store } from "@tripmate/platform";
import { z } from "zod";
import type { Guard } from "./commit.ts";
import { countChange } from "./metrics.ts";
import { goOnWithout } from "./optional-steps.ts";
import type { Policy } from "./policy.ts";
import { Queues } from "./queues.ts";
import { RunStore, type Snapshot } from "./run-store.ts";
import {
  hasEnded,
  isActive,
  type Change,
  type RedisCommand,
  type Run,
  type StepError,
} from "./run.ts";
import { currentTraceparent, logFieldsOf } from "./trace-context.ts";
import {
  createRun,
  endRun,
  failStep,
  onceBegun,
  retryRun,
  type TransitionContext,
} from "./transitions.ts";
import type { Workflow } from "./workflow.ts";

export interface NewRun<State, Meta> {
  /** Ids must sort by time of creation: lists and fair shares are ordered by them. */
  id: string;
  tenant: string;
  state: State;
  meta: Meta;
  guards?: Guard[];
  writes?: RedisCommand[];
}

/** What became of an update. `changed` is false when the rule chose to leave the run alone. */
export interface Updated<State, Meta> {
  snapshot: Snapshot<State, Meta>;
  changed: boolean;
  /** The guard that refused the change, if one did. */
  refused?: string;
}

/** A change, with the graph's new state and checkpoint if a step moved it. */
export type Proposal<State, Meta> = Change<Meta> & {
  graph?: { state: State; checkpoint: string | null };
  guards?: Guard[];
};

export interface Cancelling<State, Meta> {
  onlyIf?: (run: Run<Meta>) => boolean;
  /** Gives the state to store in the same commit. */
  amend?: (state: State) => State;
  /** Fields of the meta to store in the same commit. */
  note?: Partial<Meta>;
}

const Listeners = z.tuple([z.string(), z.coerce.number()]);

/** Moves one workflow's runs: commits a transition, then queues the job that it makes owed. */
export class Engine<State, Meta> {
  readonly store: Store;
  readonly workflow: Workflow<State, Meta>;
  readonly policy: Policy;
  readonly log: Logger;
  readonly runs: RunStore<State, Meta>;
  readonly queues: Queues;

  constructor(
    parts: Pick<Engine<State, Meta>, "store" | "workflow" | "policy" | "log"> & {
      runs?: RunStore<State, Meta> | undefined;
    },
  ) {
    this.store = parts.store;
    this.workflow = parts.workflow;
    this.policy = parts.policy;
    this.log = parts.log;
    this.runs = parts.runs ?? new RunStore(parts.store, parts.workflow, parts.policy);
    this.queues = new Queues(parts.store, parts.workflow.graph);
  }

  /** Accepts a run in the caller's trace, or names the guard that refused it. */
  async start(request: NewRun<State, Meta>): Promise<Snapshot<State, Meta> | { refused: string }> {
    const { id, tenant, state, meta, guards = [], writes = [] } = request;
    const node = this.workflow.graph.start;
    const identity = { id, tenant, node, meta, traceparent: currentTraceparent() };
    const change = { ...createRun(identity, this.#context()), writes };
    const result = await this.runs.write(null, change, {
      graph: { state, checkpoint: null },
      guards,
    });
    if (result.outcome === "refused") return { refused: result.guard };
    if (result.outcome === "lost") throw new Error(`${id} already exists`);
    this.log.info({ run_id: id, tenant }, "run accepted");
    await this.#enqueue(result.snapshot.run, result.lastReply);
    return result.snapshot;
  }

  /**
   * Commits what `rule` makes of the run, reading it again and asking again for as long as other
   * writers get there first. `from` is an id, or a snapshot to try first. Null if the run is gone.
   */
  async update(
    from: string | Snapshot<State, Meta>,
    rule: (
      snapshot: Snapshot<State, Meta>,
      context: TransitionContext,
    ) => Proposal<State, Meta> | null,
  ): Promise<Updated<State, Meta> | null> {
    let snapshot = typeof from === "string" ? await this.runs.read(from) : from;
    while (snapshot) {
      const context = this.#context();
      const proposed = rule(snapshot, context);
      if (!proposed) return { snapshot, changed: false };
      const change =
        goOnWithout(this.workflow.graph, proposed, snapshot.state, context) ?? proposed;
      const result = await this.runs.write(snapshot, change, change);
      if (result.outcome === "refused") return { snapshot, changed: false, refused: result.guard };
      if (result.outcome === "won") {
        const { run } = result.snapshot;
        countChange(this.workflow.name, snapshot.run, change);
        if (hasEnded(run) && !hasEnded(snapshot.run)) {
          this.log.info(
            { ...logFieldsOf(run), status: run.status, code: run.error?.code },
            "run ended",
          );
        }
        if (run.seq !== snapshot.run.seq) await this.#enqueue(run, result.lastReply);
        return { snapshot: result.snapshot, changed: true };
      }
      snapshot = await this.runs.read(snapshot.run.id);
    }
    return null;
  }

  /** Ends the run and aborts its step in whichever process holds it. */
  async cancel(
    id: string,
    { onlyIf, amend, note }: Cancelling<State, Meta> = {},
  ): Promise<Updated<State, Meta> | null> {
    let before: Run<Meta> | undefined;
    const updated = await this.update(id, ({ run, state, checkpoint }, context) => {
      if (hasEnded(run) || onlyIf?.(run) === false) return null;
      before = run;
      const writes: RedisCommand[] = [["PUBLISH", this.runs.keys.aborts, id]];
      const graph = amend && { state: amend(state()), checkpoint };
      const noted = note ? { ...run, meta: { ...run.meta, ...note } } : run;
      return { ...endRun(noted, "cancelled", context), writes, ...(graph && { graph }) };
    });
    if (updated?.changed && before) await this.#withdraw(before);
    return updated;
  }

  /** Fails the step that the run is owed, and aborts it in whichever process holds it. */
  async abandonStep(id: string, error: StepError, onlyIf: (run: Run) => boolean): Promise<void> {
    let before: Run<Meta> | undefined;
    const updated = await this.update(id, ({ run }, context) => {
      if (!isActive(run) || !onlyIf(run)) return null;
      before = run;
      const failure = { ...error, remedy: { kind: "give_up" } } as const;
      const change = onceBegun(run, context, (begun) => failStep(begun, failure, context));
      return { ...change, writes: [["PUBLISH", this.runs.keys.aborts, id]] };
    });
    if (!updated?.changed || !before) return;
    this.log.warn(
      { ...logFieldsOf(before), step: before.node, code: error.code },
      "step abandoned",
    );
    await this.#withdraw(before);
  }

  /** BullMQ's own count needs CLIENT LIST, which managed services deny. */
  async countWorkers(queue: string): Promise<number> {
    const channel = this.runs.keys.workers(queue);
    const replies = await askServers(this.store.servers("all"), (server) =>
      server.pubsub("NUMSUB", channel),
    );
    return replies.reduce((sum, reply) => sum + Listeners.parse(reply)[1], 0);
  }

  retry(id: string, guards: Guard[] = []): Promise<Updated<State, Meta> | null> {
    return this.update(id, ({ run }, context) =>
      run.status === "failed" ? { ...retryRun(run, context), guards } : null,
    );
  }

  async delete(id: string): Promise<void> {
    let snapshot = await this.runs.read(id);
    while (snapshot && !(await this.runs.remove(snapshot))) snapshot = await this.runs.read(id);
    if (snapshot) await this.#withdraw(snapshot.run);
  }

  /** Makes sure that the job which the run is owed, if any, is in its queue. */
  async restoreJob(run: Run): Promise<void> {
    if (isActive(run)) await this.queues.restore(run, await this.runs.readRank(run));
  }

  #context(): TransitionContext {
    return { now: Date.now(), policy: this.policy };
  }

  /** Keeps the queue's counts true. If it fails, the worker that takes the job drops it. */
  async #withdraw(run: Run): Promise<void> {
    if (isActive(run)) await this.queues.withdraw(run).catch(() => undefined);
  }

  /** The commit stands even if this fails: the check for stranded runs adds the job later. */
  async #enqueue(run: Run, rank: number): Promise<void> {
    if (!isActive(run)) return;
    await this.queues.enqueue(run, rank).catch((err: unknown) => {
      this.log.warn(
        { err, run_id: run.id, tenant: run.tenant },
        "could not queue the next step yet",
      );
    });
  }
}
